#pragma once

#include <QRectF>

#include <memory>
#include <optional>
#include <vector>

#include "core/graph/layout/diagram.h"
#include "core/graph/layout/layout.h"

namespace jitlens::views {

inline QRectF to_qt(const graph::Rect& rect) {
  return {rect.x, rect.y, rect.width, rect.height};
}

/// A diagram with its layout. Immutable; coordinates are the layout's.
class Picture {
 public:
  /// What is at a point.
  struct Hit {
    std::uint32_t box = 0;  ///< For a stub, the box at the far end of its edge.
    Place place;
    QRectF frame;
  };

  Picture(std::shared_ptr<const graph::Diagram> diagram, std::shared_ptr<const graph::Layout> layout);

  const graph::Diagram& diagram() const { return *diagram_; }
  const graph::Layout& layout() const { return *layout_; }
  QRectF bounds() const { return {0, 0, layout_->size.width, layout_->size.height}; }
  bool has_box(std::uint32_t box) const { return box < layout_->boxes.size() && layout_->boxes[box].exists(); }
  QRectF frame(std::uint32_t box) const { return to_qt(layout_->boxes[box].frame); }
  /// Of one of the box's lines of text; the label is line 0.
  QRectF line_frame(std::uint32_t box, std::size_t line) const;
  /// The box at the other end of the stub's edge.
  std::uint32_t far_end(const graph::Stub& stub) const;
  std::optional<Hit> hit(QPointF point) const;

  struct VisibleEdge {
    std::uint32_t edge = 0;
    QRectF bounds;
  };
  /// Those with a box at both ends.
  const std::vector<VisibleEdge>& edges() const { return edges_; }

 private:
  std::shared_ptr<const graph::Diagram> diagram_;
  std::shared_ptr<const graph::Layout> layout_;
  std::vector<VisibleEdge> edges_;
};

/// What stands out.
struct Emphasis {
  std::optional<std::uint32_t> selected;
  Place selected_line;    ///< In the selected box.
  std::vector<bool> lit;  ///< By box. If it is not empty, all else is dimmed.
  std::vector<bool> marked;

  bool dims(std::uint32_t box) const { return !lit.empty() && !(box < lit.size() && lit[box]) && box != selected; }
  bool marks(std::uint32_t box) const { return box < marked.size() && marked[box]; }
};

}  // namespace jitlens::views
