#include "views/shared/strings.h"

#include <QFile>
#include <QLabel>
#include <QRegularExpression>

#include "core/base/unicode.h"
#include "views/shared/theme.h"

namespace jitlens::views {

std::filesystem::path to_path(const QString& name) {
  return QFile::encodeName(name).toStdString();
}

QString from_path(const std::filesystem::path& path) {
  return QFile::decodeName(path.c_str());
}

QString plain_message(std::string_view message) {
  return to_qt(printable(message)).remove('`');
}

QString elided_name(const QFontMetrics& metrics, const QString& name, int width) {
  static const QRegularExpression qualified(R"(^[\w$./]+(?:::|\.)([\w$<>/]+(?:\(.*\))?)$)");
  if (metrics.horizontalAdvance(name) <= width) return name;
  const QRegularExpressionMatch match = qualified.match(name);
  if (!match.hasMatch()) return metrics.elidedText(name, Qt::ElideMiddle, width);
  const QString last = "…" + match.captured(1);
  return metrics.horizontalAdvance(last) < width ? metrics.elidedText(name, Qt::ElideLeft, width)
                                                 : metrics.elidedText(last, Qt::ElideRight, width);
}

QString plain_tooltip(const QString& text) {
  if (text.isEmpty()) return {};
  constexpr qsizetype kLongestUnwrapped = 70;
  return QString("<p style='white-space: %1'>%2</p>")
      .arg(text.size() > kLongestUnwrapped ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

QString plain_caption(QString text) {
  return text.replace('&', "&&");
}

QLabel* plain_label(const QString& text, const char* look, QWidget* parent) {
  auto* label = new QLabel(parent);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("look", look);
  const std::string_view name = look;
  if (name == "title") label->setFont(theme().font(1.6, QFont::DemiBold));
  if (name == "heading") label->setFont(theme().font(1.08, QFont::DemiBold));
  if (name == "code") label->setFont(theme().code_font());
  return label;
}

}  // namespace jitlens::views
