#include "views/code/jump_arrows.h"

#include <QPainter>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "views/shared/theme.h"
#include "views/text/text_view.h"

namespace jitlens::views {
namespace {

constexpr int kLaneWidth = 5;
constexpr int kArrowHead = 4;
constexpr int kRoomForHead = 10;

std::uint32_t top_of(const Jump& jump) {
  return std::min(jump.from, jump.to);
}

std::uint32_t bottom_of(const Jump& jump) {
  return std::max(jump.from, jump.to);
}

}  // namespace

JumpArrows::JumpArrows(std::vector<Jump> jumps, std::size_t most_lanes)
    : jumps_(std::move(jumps)), lanes_(jumps_.size()) {
  std::ranges::sort(jumps_, {}, [](const Jump& jump) { return bottom_of(jump) - top_of(jump); });
  std::vector<std::map<std::uint32_t, std::uint32_t>> taken(most_lanes);  // The top of each arrow, by its bottom.
  // Loops matter most, so they choose first.
  for (const bool loops : {true, false}) {
    for (std::size_t at = 0; at < jumps_.size(); ++at) {
      Jump& jump = jumps_[at];
      if (jump.minor || jump.closes_loop != loops) continue;
      const auto lane = std::ranges::find_if(taken, [&](const auto& arrows) {
        const auto next = arrows.lower_bound(top_of(jump));
        return next == arrows.end() || next->second > bottom_of(jump);
      });
      jump.minor = lane == taken.end();
      if (jump.minor) continue;
      lane->emplace(bottom_of(jump), top_of(jump));
      lanes_[at] = static_cast<std::uint8_t>(lane - taken.begin());
      lane_count_ = std::max<std::size_t>(lane_count_, lanes_[at] + 1);
    }
  }
}

int JumpArrows::width() const {
  return jumps_.empty() ? 0 : static_cast<int>(lane_count_ + 1) * kLaneWidth + kRoomForHead;
}

void JumpArrows::paint(QPainter& painter, const QRect& strip, const TextView& view) const {
  const std::size_t first = view.first_visible_line();
  const std::size_t last = view.last_visible_line();
  const std::size_t current = view.current_line();
  const auto middle_of = [&](std::uint32_t line) {
    return std::floor(view.line_top(line) + view.line_height() / 2.0) + 0.5;
  };
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  for (const bool chosen : {false, true}) {
    for (std::size_t at = 0; at < jumps_.size(); ++at) {
      const Jump& jump = jumps_[at];
      if (bottom_of(jump) < first || top_of(jump) > last || (jump.from == current || jump.to == current) != chosen)
        continue;
      if (view.row_map().is_folded(jump.from) || (!chosen && (jump.minor || view.row_map().is_folded(jump.to))))
        continue;
      const QColor colour = theme().colour(chosen ? Role::Accent : jump.closes_loop ? Role::Heat : Role::Faint);
      const double right = strip.right() - 1;
      const double left =
          strip.right() - kRoomForHead - static_cast<double>(jump.minor ? lane_count_ : lanes_[at]) * kLaneWidth + 0.5;
      const double to = middle_of(jump.to);
      const std::array<QPointF, 4> line{QPointF(right, middle_of(jump.from)), QPointF(left, middle_of(jump.from)),
                                        QPointF(left, to), QPointF(right - 1, to)};
      const std::array<QPointF, 3> head{QPointF(right + 1, to), QPointF(right - kArrowHead, to - 3),
                                        QPointF(right - kArrowHead, to + 3)};
      painter.setPen(QPen(colour, chosen || jump.closes_loop ? 1.5 : 1));
      painter.drawPolyline(line.data(), static_cast<int>(line.size()));
      painter.setPen(Qt::NoPen);
      painter.setBrush(colour);
      painter.drawConvexPolygon(head.data(), static_cast<int>(head.size()));
    }
  }
  painter.restore();
}

}  // namespace jitlens::views
