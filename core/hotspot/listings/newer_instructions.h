#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/model/listing_index.h"

// Instructions that HotSpot generates and Capstone 4, which Debian and Ubuntu ship, does not know.
namespace jitlens::hotspot::listings {

using Bytes = std::span<const std::uint8_t>;

/// The first four bytes, little-endian.
std::uint32_t word_at(Bytes code);

/// What the prefix of an AVX or AVX-512 instruction tells, whatever its opcode.
struct AvxForm {
  std::uint32_t size = 0;
  std::uint16_t vector_bits = 0;  ///< 0 unless it is surely wider than 128.
};
std::optional<AvxForm> avx_form(Bytes code);

/// The text of a whole AVX-512 instruction, or of one on a mask register. Empty if it is not one of the common ones.
std::string avx512_text(Bytes instruction, Syntax syntax);

/// The text of one of AArch64's atomic instructions. Empty for any other.
std::string atomic_text(std::uint32_t word);

/// "rax" to "r15"
std::string register_name(unsigned number, bool wide = true);

}  // namespace jitlens::hotspot::listings
