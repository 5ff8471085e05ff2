#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/v8/calls/seen_calls.h"
#include "core/v8/log/code_table.h"
#include "core/v8/model/feedback.h"

namespace jitlens::v8 {

/// A CallSlot whose target has been looked up.
struct LoggedCall {
  CallSlot::Saw saw = CallSlot::Saw::Nothing;
  std::uint32_t count = 0;
  FunctionId callee;  ///< None for a builtin, for several closures and for many functions.
  std::string_view name;
};

struct LoggedVector {
  std::uint32_t invocations = 0;
  std::vector<LoggedCall> calls;
};

struct PlacedCall {
  Position position;
  std::uint32_t offset = 0;  ///< The same, as position tables have it.
  std::string_view name;     ///< What the source calls. Empty for an expression, as in `handlers[i](x)`.
  SeenCall seen;
  std::optional<std::size_t> slot;  ///< Among the calls of each vector of its function. None where that is not sure.
  SiteId site;
};

/// The calls of one run.
struct RunCalls {
  HashMap<CompilationId, LoggedVector> vectors;
  HashMap<FunctionId, CompilationId> last_optimised;
  HashMap<FunctionId, std::vector<PlacedCall>> placed;

  /// Null for a function that was never optimised on its own.
  const LoggedVector* last_vector(FunctionId function) const {
    const auto found = last_optimised.find(function);
    return found != last_optimised.end() ? &vectors.at(found->second) : nullptr;
  }
};

/// The calls in a function's bytecode, in its order, which is that of the slots too. But loops and patterns make calls
/// that the source does not show, so the two lists are aligned by the names and the targets that they share.
std::vector<PlacedCall> place_calls(CodeTable& codes, CodeId bytecode, const SeenCalls& seen,
                                    const LoggedVector* vector);

}  // namespace jitlens::v8
