#include "views/card/grid_widths.h"

#include <algorithm>

namespace jitlens::views {

std::optional<std::vector<int>> share_width(std::vector<int> wanted, int room) {
  constexpr int kNarrowestShare = 165;
  std::vector<int> rising = wanted;
  std::ranges::sort(rising);
  for (auto columns_left = static_cast<int>(rising.size()); const int width : rising) {
    const int share = room / columns_left--;
    room -= width;
    if (width <= share) continue;
    if (share < kNarrowestShare) return std::nullopt;
    for (int& given : wanted) given = std::min(given, share);
    break;
  }
  return wanted;
}

}  // namespace jitlens::views
