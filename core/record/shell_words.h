#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

// A command as one line, quoted as for a POSIX shell.
namespace jitlens::record {

/// Whether the text needs no quotes.
bool is_plain_word(std::string_view text);
std::string join_words(const std::vector<std::string>& words);
/// Expands nothing, and refuses a line that only a shell could run as it was meant.
Result<std::vector<std::string>> split_words(std::string_view line);

}  // namespace jitlens::record
