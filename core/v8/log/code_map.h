#pragma once

#include <cstdint>
#include <map>
#include <memory_resource>
#include <vector>

#include "core/base/id.h"
#include "core/v8/log/records.h"

namespace jitlens::v8 {

using CodeId = Id<struct Code>;

/// A pc as an offset into code, which stays right when the code moves or dies.
struct CodeOffset {
  CodeId code;
  std::uint32_t offset = 0;

  explicit operator bool() const { return static_cast<bool>(code); }
};

/// Which code is at which address now. Nothing records the death of code, so new code evicts what it overlaps.
class CodeMap {
 public:
  /// Ids count up from 0.
  CodeId add(Address start, std::uint32_t size);
  void move(Address from, Address to);
  CodeOffset find(Address pc);
  bool holds(CodeId code, Address pc) const { return code && pc - ranges_[code].start < ranges_[code].size; }

 private:
  struct Range {
    Address start = 0;
    std::uint32_t size = 0;  // 0 once evicted.
  };

  void place(CodeId code, Range range);

  IdVector<CodeId, Range> ranges_;
  std::pmr::unsynchronized_pool_resource nodes_;
  std::pmr::map<Address, CodeId> by_start_{&nodes_};
  // The last answer for each stretch of addresses. Records come from the same few pieces of code again and again.
  std::vector<CodeId> recent_ = std::vector<CodeId>(std::size_t{1} << 15U);
};

}  // namespace jitlens::v8
