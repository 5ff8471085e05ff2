#pragma once

#include <string>
#include <string_view>

namespace jitlens::v8 {

/// What `\xNN` stands for, which differs between records.
enum class HighBytes { Latin1, Utf8 };

/// Appends a field of the log as UTF-8, undoing `\xNN`, `\uNNNN`, `\n` and `\\`.
void append_unescaped(std::string_view field, std::string& out, HighBytes high_bytes = HighBytes::Latin1);
std::string unescaped(std::string_view field, HighBytes high_bytes = HighBytes::Latin1);

/// An inline cache's key or a transition's name; `symbol("tag" hash 1f)` gives "Symbol(tag)".
std::string property_key(std::string_view field);

}  // namespace jitlens::v8
