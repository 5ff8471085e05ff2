#pragma once

#include <cstdint>
#include <string>

#include "core/hotspot/listings/newer_instructions.h"

struct cs_insn;

namespace jitlens::hotspot::listings {

enum class Architecture : std::uint8_t { X86, X86_64, AArch64 };

/// Whether nearly all of the first words of `code` are AArch64 instructions. Under half of x86's bytes pass for such.
bool looks_like_aarch64(Bytes code);

/// Capstone, and a way past the instructions that it does not know.
class Disassembler {
 public:
  Disassembler(Architecture architecture, Syntax syntax);
  Disassembler(const Disassembler&) = delete;
  Disassembler& operator=(const Disassembler&) = delete;
  ~Disassembler();

  /// The instruction that `code` starts with: its text, kept in `pool`, and its size, which is at least 1.
  Instruction decode(Bytes code, std::uint64_t address, StringPool& pool);

 private:
  Architecture architecture_;
  Syntax syntax_;
  std::size_t handle_ = 0;
  cs_insn* decoded_ = nullptr;
  std::string text_;
};

}  // namespace jitlens::hotspot::listings
