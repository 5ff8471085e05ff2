#pragma once

#include <QApplication>
#include <QPointF>

#include <optional>
#include <utility>

namespace jitlens::views {

/// Tells a drag from a click, in a view that is panned by dragging.
class PointerDrag {
 public:
  bool is_pressed() const { return last_.has_value(); }
  void press(QPointF at) {
    last_ = at;
    dragging_ = false;
  }
  /// How far to pan. None while the press may still be a click.
  std::optional<QPointF> move(QPointF to) {
    const QPointF moved = to - last_.value_or(to);
    dragging_ = dragging_ || moved.manhattanLength() >= QApplication::startDragDistance();
    if (!dragging_) return std::nullopt;
    last_ = to;
    return moved;
  }
  /// Whether it was a click.
  bool release() { return std::exchange(last_, std::nullopt) && !dragging_; }

 private:
  std::optional<QPointF> last_;
  bool dragging_ = false;
};

}  // namespace jitlens::views
