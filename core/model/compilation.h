#pragma once

#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>

#include "core/model/position.h"
#include "core/model/tier.h"

namespace jitlens {

/// One piece of code made for a function, or one attempt at it.
struct Compilation {
  RunId run;
  FunctionId function;
  std::optional<std::uint32_t> compile_id;  ///< The runtime's own number, unique in its run.
  Tier tier = Tier::None;
  bool osr = false;
  std::uint32_t code_size = 0;  ///< Bytes.
  Time installed = kNoTime;
  Time invalidated = kNoTime;
  std::string_view failure;  ///< Why it gave no code. Empty if it did.
  /// Its inline tree is `call_count` rows of Recording::calls from `first_call` on, in pre-order.
  CallId first_call;
  std::uint32_t call_count = 0;
};

/// A compilation's inline tree, in pre-order.
inline auto calls_of(const Compilation& compilation) {
  const std::size_t first = compilation.call_count == 0 ? 0 : compilation.first_call.index();
  return std::views::iota(first, first + compilation.call_count) |
         std::views::transform([](std::size_t row) { return CallId(row); });
}

enum class Outcome : std::uint8_t { Unknown, Inlined, Refused };

/// One node of an inline tree. V8 logs only the calls that it inlined.
struct Call {
  CompilationId compilation;
  CallId parent;  ///< None for a call made by the compiled function itself.
  FunctionId callee;
  std::uint16_t depth = 1;
  Outcome outcome = Outcome::Unknown;
  Bci bci = kNoBci;   ///< In the caller.
  Position position;  ///< Of the call, in the caller, as logged.
  std::string_view reason;
};

}  // namespace jitlens
