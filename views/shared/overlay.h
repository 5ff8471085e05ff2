#pragma once

#include <QWidget>

namespace jitlens::views {

/// A rounded box with a shadow that floats over the window's content. It is a child and no window of its own, so it
/// looks and behaves the same on every window system, and shows in screenshots. Its shadow is in its contentsMargins.
class Overlay : public QWidget {
 public:
  explicit Overlay(QWidget* parent);

  /// Places the box itself, without its shadow, then shows it on top.
  void show_at(const QRect& box);
  QRect box() const { return geometry().marginsRemoved(contentsMargins()); }

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace jitlens::views
