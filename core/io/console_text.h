#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jitlens::io {

/// What becomes of the blanks that end a line. Where a mail program wrapped the text, they show how to join it.
enum class LineEnds : std::uint8_t { Keep, Trim };

/// Appends whole `lines` to `out` without what terminals, CI systems and mail programs add: carriage returns before
/// line feeds, escape sequences, quoting with "> ", and a timestamp, a build tool's label or a container's name before
/// each line. A no-break space becomes a plain one. Lines keep their numbers.
void append_clean_lines(std::string_view lines, std::string& out, LineEnds ends = LineEnds::Keep);

/// Whether `is_start` holds for the text from one of the first lines on, since a greeting, a shell's prompt or a code
/// fence can stand before a pasted log.
bool starts_in_first_lines(std::string_view text, bool (*is_start)(std::string_view rest));

/// How many lines are the first ones.
inline constexpr int kFirstLines = 8;

}  // namespace jitlens::io
