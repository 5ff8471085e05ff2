#pragma once

#include <QAbstractButton>
#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include <functional>

// Small parts that give all pages one look.
namespace jitlens::views {

/// Layouts without margins or spacing.
QVBoxLayout* tight_column(QWidget* parent = nullptr);
QHBoxLayout* tight_row(QWidget* parent = nullptr);
/// Adds a strip for a page's controls to `page`, and returns the strip's own layout.
QHBoxLayout* add_bar(QBoxLayout& page);

/// A flat button. With no text it shows only its icon.
QToolButton* tool_button(const QString& icon_name, const QString& text, const QString& tooltip = {});
/// The one filled button of a page.
QPushButton* primary_button(const QString& text, const QString& icon_name = {});
/// A field with a magnifier and a clear button.
QLineEdit* search_field(const QString& placeholder);

/// Stands where content would, and says why there is none.
class EmptyState : public QWidget {
 public:
  explicit EmptyState(QWidget* parent = nullptr);

  /// Both are plain text. Removes the button.
  void set_message(const QString& title, const QString& detail = {}, const QString& icon_name = "inbox");
  void set_button(const QString& text, std::function<void()> action);
  QString text() const { return title_->text() + '\n' + detail_->text(); }

 private:
  QToolButton* icon_;
  QLabel* title_;
  QLabel* detail_;
  QPushButton* button_;
  std::function<void()> action_;
};

}  // namespace jitlens::views
