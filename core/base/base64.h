#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace jitlens {

/// The six bits that a character stands for, or -1.
inline int base64_digit(char character) {
  static constexpr std::array<std::int16_t, 256> kDigits = [] {
    std::array<std::int16_t, 256> digits{};
    digits.fill(-1);
    std::int16_t value = 0;
    for (const char c : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"))
      digits[static_cast<unsigned char>(c)] = value++;
    return digits;
  }();
  return kDigits[static_cast<unsigned char>(character)];
}

}  // namespace jitlens
