#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/base/string_pool.h"

namespace jitlens::hotspot::listings {

/// The lines of `text` as they were before a mail program or a terminal wrapped them. A line is joined to the one
/// above if that one is full and `starts_line` does not claim it. `starts_line` is asked about every line, in order.
/// Joined lines are stored in `pool`.
std::vector<std::string_view> unwrapped_lines(std::string_view text,
                                              const std::function<bool(std::string_view)>& starts_line,
                                              StringPool& pool);

}  // namespace jitlens::hotspot::listings
