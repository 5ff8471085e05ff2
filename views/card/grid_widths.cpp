#include "views/card/grid_widths.h"

#include <algorithm>

namespace jitlens::views {

std::optional<std::vector<int>> share_width(std::vector<int> wanted, int room) {
  constexpr int kNarrowestShare = 165;
  const int most_of_room = room * 3 / 5;
  std::vector<int> rising = wanted;
  std::ranges::sort(rising);
  for (auto columns_left = static_cast<int>(rising.size()); const int width : rising) {
    const int share = room / columns_left--;
    room -= width;
    if (width <= share) continue;
    const bool is_tower = share < most_of_room && rising.back() > 2 * share;
    if (share < kNarrowestShare || is_tower) return std::nullopt;
    for (int& given : wanted) given = std::min(given, share);
    break;
  }
  return wanted;
}

}  // namespace jitlens::views
