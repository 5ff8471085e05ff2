#pragma once

#include <cstddef>
#include <string_view>

// Just enough of the syntax that JavaScript and Java share to give a mark its extent. Offsets are bytes in one line.
namespace jitlens::present {

struct Extent {
  std::size_t begin = 0;
  std::size_t end = 0;

  bool empty() const { return begin == end; }
  std::string_view in(std::string_view line) const { return line.substr(begin, end - begin); }
};

/// The name, string, operator or other character at `at`, or after the spaces there. At the line's end, its last one.
Extent token_at(std::string_view line, std::size_t at);
/// The name or the [brackets] that end at `end`, or before the spaces there. Empty if there is neither.
Extent operand_before(std::string_view line, std::size_t end);
/// From the "[" at `at` to its "]", or just the "[" if that is on another line.
Extent brackets_at(std::string_view line, std::size_t at);

}  // namespace jitlens::present
