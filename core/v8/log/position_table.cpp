#include "core/v8/log/position_table.h"

#include <algorithm>

#include "core/base/text.h"

namespace jitlens::v8 {
namespace {

SourceOffset take_source_offset(std::string_view& text) {
  SourceOffset source;
  if (take_prefix(text, "O"))
    source.offset = static_cast<std::uint32_t>(std::max(take_integer<std::int32_t>(text).value_or(0), 0));
  if (take_prefix(text, "I")) source.inlining = take_integer<std::int32_t>(text).value_or(-1);
  return source;
}

}  // namespace

std::uint32_t take_last_ordinal(std::string_view& text) {
  return static_cast<std::uint32_t>(take_last_integer<std::int32_t>(text, ':').value_or(0));
}

[[gnu::flatten]] std::vector<PositionEntry> parse_positions(std::string_view text) {
  std::vector<PositionEntry> entries;
  entries.reserve(text.size() / 8);
  while (take_prefix(text, "C")) {
    const std::int32_t code_offset = take_integer<std::int32_t>(text).value_or(0);
    entries.push_back(
        {.code_offset = static_cast<std::uint32_t>(std::max(code_offset, 0)), .source = take_source_offset(text)});
  }
  if (!std::ranges::is_sorted(entries, {}, &PositionEntry::code_offset))
    std::ranges::stable_sort(entries, {}, &PositionEntry::code_offset);
  return entries;
}

std::vector<InliningEntry> parse_inlinings(std::string_view text) {
  // Far more than any compiler inlines; it bounds the depth of an inline tree.
  constexpr std::size_t kMostInlinings = 4096;
  std::vector<InliningEntry> entries;
  while (entries.size() < kMostInlinings && take_prefix(text, "F")) {
    InliningEntry entry{.function = take_integer<std::int32_t>(text).value_or(-1), .call = take_source_offset(text)};
    if (entry.call.inlining < 0 || static_cast<std::size_t>(entry.call.inlining) >= entries.size())
      entry.call.inlining = -1;
    entries.push_back(entry);
  }
  return entries;
}

std::vector<Address> parse_inlined_functions(std::string_view text) {
  std::vector<Address> functions;
  while (take_prefix(text, "S")) {
    take_prefix(text, "0x");
    functions.push_back(take_integer<Address>(text, 16).value_or(0));
  }
  return functions;
}

}  // namespace jitlens::v8
