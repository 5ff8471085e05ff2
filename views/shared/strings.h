#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

class QFontMetrics;
class QLabel;
class QWidget;

// Qt guesses whether a label's or a tooltip's text is HTML. These keep text from a log plain.
namespace jitlens::views {

inline QString to_qt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::filesystem::path to_path(const QString& name);
QString from_path(const std::filesystem::path& path);

/// A message of jitlens's own, without the backticks that enclose its code.
QString plain_message(std::string_view message);
/// Shortened to that width. A qualified name keeps its last part, and any other loses its middle.
QString elided_name(const QFontMetrics& metrics, const QString& name, int width);
/// For setToolTip and Qt::ToolTipRole.
QString plain_tooltip(const QString& text);
/// For a tab, a button or a menu item, where & would mark a shortcut.
QString plain_caption(QString text);
/// `look` is empty or one of "muted", "title", "heading", "code".
QLabel* plain_label(const QString& text = {}, const char* look = "", QWidget* parent = nullptr);

}  // namespace jitlens::views
