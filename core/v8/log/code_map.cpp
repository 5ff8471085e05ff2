#include "core/v8/log/code_map.h"

#include <algorithm>

#include "core/base/hash.h"

namespace jitlens::v8 {

CodeId CodeMap::add(Address start, std::uint32_t size) {
  const CodeId code = ranges_.add({});
  place(code, {.start = start, .size = std::max(size, 1U)});
  return code;
}

void CodeMap::place(CodeId code, Range range) {
  const auto overlaps = [&](const Range& other) {
    return range.start - other.start < other.size || other.start - range.start < range.size;
  };
  auto next = by_start_.lower_bound(range.start);
  if (next != by_start_.begin() && overlaps(ranges_[std::prev(next)->second])) --next;
  while (next != by_start_.end() && overlaps(ranges_[next->second])) {
    ranges_[next->second].size = 0;
    next = by_start_.erase(next);
  }
  ranges_[code] = range;
  by_start_.emplace_hint(next, range.start, code);
}

void CodeMap::move(Address from, Address to) {
  const auto found = by_start_.find(from);
  if (found == by_start_.end()) return;
  const CodeId code = found->second;
  by_start_.erase(found);
  place(code, {.start = to, .size = ranges_[code].size});
}

CodeOffset CodeMap::find(Address pc) {
  constexpr Address kBytesPerAnswer = 128;
  CodeId& code = recent_[SpreadHash::spread(pc / kBytesPerAnswer) & (recent_.size() - 1)];
  if (!holds(code, pc)) {
    const auto after = by_start_.upper_bound(pc);
    if (after == by_start_.begin() || !holds(std::prev(after)->second, pc)) return {};
    code = std::prev(after)->second;
  }
  return {.code = code, .offset = static_cast<std::uint32_t>(pc - ranges_[code].start)};
}

}  // namespace jitlens::v8
