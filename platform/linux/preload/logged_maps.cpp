#include "platform/linux/preload/logged_maps.h"

namespace jitlens::preload {

LoggedMaps::Entry& LoggedMaps::at(std::uint64_t address) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  if (used_ > kRoom / 2) {
    entries_.fill({});
    used_ = 0;
  }
  // Neighbours in the heap stay neighbours, so that a small program touches few pages of the table.
  std::size_t index = ((address >> 13U) * kGoldenRatio >> 32U) + (address >> 5U);
  while (entries_[index % kRoom].address != address && entries_[index % kRoom].address != 0) ++index;
  Entry& entry = entries_[index % kRoom];
  if (entry.address == 0) ++used_;
  entry.address = address;
  return entry;
}

}  // namespace jitlens::preload
