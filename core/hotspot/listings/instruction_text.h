#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/model/listing.h"

// What can be told from an instruction's text, in Intel, AT&T or ARM syntax and from any disassembler.
namespace jitlens::hotspot::listings {

/// Sets the flow and the use of vectors. Returns the address that a direct jump or call names.
std::optional<std::uint64_t> classify_assembly(Instruction& instruction);
/// Sets the flow, the use of vectors, and what a call calls.
void classify_opto(Instruction& instruction);

/// The mnemonic and the operands, without a prefix such as "lock" and without the disassembler's comment.
struct InstructionParts {
  std::string_view mnemonic;
  std::string_view operands;
};
InstructionParts parts_of(std::string_view text);

/// The column of the operands, in what jitlens writes itself.
inline constexpr std::size_t kMnemonicWidth = 8;
/// With the operands in that column. Disassemblers and C2 separate with tabs, whose width depends on where they stand.
std::string with_even_columns(std::string_view text);

bool is_nop(std::string_view text);

}  // namespace jitlens::hotspot::listings
