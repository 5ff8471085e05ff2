#pragma once

#include <string_view>

// Kinds of character, whatever the locale.
namespace jitlens {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// In lower case, as the runtimes print them.
constexpr bool is_hex_digit(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f');
}

constexpr bool is_one_of(char c, std::string_view set) {
  // `find` would call memchr, which for a few characters takes far longer than this.
  bool is_found = false;
  for (const char member : set) is_found = is_found || member == c;
  return is_found;
}

constexpr bool is_beyond_ascii(char c) {
  return static_cast<unsigned char>(c) >= 0x80U;
}

/// Whether it can be part of a name in JavaScript or Java.
constexpr bool is_name_byte(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '$' || c == '#' || is_beyond_ascii(c);
}

}  // namespace jitlens
