#pragma once

#include <cstdint>
#include <vector>

class QPainter;
class QRect;

namespace jitlens::views {

class TextView;

struct Jump {
  std::uint32_t from = 0;  ///< Lines.
  std::uint32_t to = 0;
  bool closes_loop = false;
  bool minor = false;  ///< Drawn only while the caret is at one of its ends.
};

/// Arrows in the margin of a TextView. Each keeps its lane while the text scrolls; the shortest are nearest the text.
class JumpArrows {
 public:
  JumpArrows() = default;
  /// A jump that finds no free lane becomes a minor one.
  JumpArrows(std::vector<Jump> jumps, std::size_t most_lanes);

  /// In pixels; 0 without jumps.
  int width() const;
  void paint(QPainter& painter, const QRect& strip, const TextView& view) const;

 private:
  std::vector<Jump> jumps_;
  std::vector<std::uint8_t> lanes_;  // For each jump.
  std::size_t lane_count_ = 0;
};

}  // namespace jitlens::views
