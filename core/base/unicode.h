#pragma once

#include <string>
#include <string_view>

// All text in jitlens is UTF-8.
namespace jitlens {

/// A surrogate without its partner becomes U+FFFD, which is also one UTF-16 unit, so columns stay right.
std::string to_utf8(std::u16string_view text);

/// Removes the `\uXXXX` escapes that `text` starts with, and returns what they spell. Empty if there is none.
std::string take_utf16_escapes(std::string_view& text);

constexpr bool is_continuation_byte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// How many UTF-16 units the character that starts with this byte has; 0 for a continuation byte.
constexpr unsigned utf16_units(char byte) {
  if (is_continuation_byte(byte)) return 0;
  return static_cast<unsigned char>(byte) >= 0xF0U ? 2 : 1;
}

/// `text` on one line, with control characters spelled out (`\n`, `\x1b`), so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// At most `limit` bytes of `text`, cut between characters and ending in an ellipsis if anything is missing.
std::string shortened(std::string_view text, std::size_t limit);

}  // namespace jitlens
