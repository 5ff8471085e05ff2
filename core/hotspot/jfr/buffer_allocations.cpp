#include "core/hotspot/jfr/buffer_allocations.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace jitlens::hotspot::jfr {

std::vector<BufferAllocations::Row> BufferAllocations::finish() {
  // With this many, a place's share is usually off by less than a point.
  constexpr std::size_t kMostRows = 4000;
  std::ranges::copy_if(open_, std::back_inserter(rows_), [](const Row& row) { return row.bytes > 0; });
  std::uint64_t all_bytes = 0;
  for (const Row& row : rows_) all_bytes += row.bytes;
  const std::uint64_t step = rows_.size() > kMostRows ? all_bytes / kMostRows : 0;

  std::vector<Row> kept;
  // A small row is taken when the bytes of the small ones pass the next step, which is as likely as it is large.
  std::uint64_t owed = 0;
  for (const Row& row : rows_) {
    if (row.bytes >= step) {
      kept.push_back(row);
    } else if (owed += row.bytes; owed >= step) {
      kept.push_back({row.place, row.ticks, step});
      owed -= step;
    }
  }
  if (!kept.empty()) kept.back().bytes += owed;
  std::ranges::stable_sort(kept, {}, &Row::ticks);
  return kept;
}

}  // namespace jitlens::hotspot::jfr
