#pragma once

#include <QWidget>

namespace jitlens::views {

/// A rounded box with a shadow that floats over the window's content. It is a child and no window of its own, so it
/// looks and behaves the same on every window system, and shows in screenshots. Its shadow is in its contentsMargins.
class Overlay : public QWidget {
 public:
  /// Thin at the top, so that it does not cover the word that a card hangs under.
  static constexpr QMargins kShadow{8, 2, 8, 12};

  explicit Overlay(QWidget* parent);

  /// Places the box itself, without its shadow, then shows it on top.
  void show_at(const QRect& box);
  QRect box() const { return geometry().marginsRemoved(contentsMargins()); }

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace jitlens::views
