#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/v8/log/records.h"

// How the log writes source positions, chiefly in the three tables at the end of a code-source-info record.
namespace jitlens::v8 {

/// An offset in a script, in UTF-16 units, and the inlined call that it is inside of, or -1.
struct SourceOffset {
  std::uint32_t offset = 0;
  std::int32_t inlining = -1;
};

struct PositionEntry {
  std::uint32_t code_offset = 0;
  SourceOffset source;
};

/// An inlined call: where it stands in its caller, and its callee as an index into the inlined functions, or -1.
struct InliningEntry {
  std::int32_t function = -1;
  SourceOffset call;
};

/// Removes ":12" from the end of "a.js:12". 0 if there is no such number.
std::uint32_t take_last_ordinal(std::string_view& text);

/// "C11O1847C25O1766I0"
std::vector<PositionEntry> parse_positions(std::string_view text);
/// "F0O1864F1O90I0". A call's parent always comes before it.
std::vector<InliningEntry> parse_inlinings(std::string_view text);
/// "S0x59ba23fa48S0x59ba23fb10"
std::vector<Address> parse_inlined_functions(std::string_view text);

}  // namespace jitlens::v8
