#pragma once

#include <string>
#include <string_view>

namespace jitlens::io {

/// Appends whole `lines` to `out` without what terminals, CI systems and mail programs add: carriage returns before
/// line feeds, escape sequences, a timestamp before each line, and quoting with "> ". A no-break space becomes a
/// plain one. Lines keep their numbers.
void append_clean_lines(std::string_view lines, std::string& out);

}  // namespace jitlens::io
