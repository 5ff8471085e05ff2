#pragma once

#include <string_view>
#include <vector>

#include "core/model/position.h"

namespace jitlens {

/// Optimised code was left or thrown away: a V8 deopt, or a HotSpot trap that fired.
struct Deopt {
  RunId run;
  Time time = kNoTime;
  CompilationId compilation;      ///< None if the log never described the code.
  Frame frame;                    ///< The innermost one.
  std::vector<Frame> inlined_at;  ///< Its callers, innermost first.
  std::string_view kind;          ///< As logged: V8's "deopt-eager", HotSpot's action "reinterpret".
  std::string_view reason;        ///< As logged.
};

}  // namespace jitlens
