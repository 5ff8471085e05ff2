#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/model/position.h"
#include "core/model/tier.h"

namespace jitlens {

/// What the thread was doing at a tick.
enum class Activity : std::uint8_t { Program, GarbageCollection, Compiling, Native, Idle, Logging, StartingUp };

/// A frame with all its callers. Stacks that start alike share nodes, and a parent comes before its children.
/// An inlined function has a node of its own.
struct StackNode {
  StackId parent;
  FunctionId function;     ///< None for a builtin or native code.
  std::string_view label;  ///< The name of code that is no function.
  Location location;       ///< Where the function stood, if the log tells and a tick is charged to this frame.
  SiteId site;             ///< The site whose work a tick that ends here is.
  Tier tier = Tier::None;  ///< Of the code that ran, which for an inlined function is its caller's.
};

/// The label of a frame in the runtime's own machine code, for which the log has no names.
inline constexpr std::string_view kNativeCode = "(native code)";

struct Tick {
  Time time = kNoTime;
  RunId run;
  StackId stack;  ///< The innermost frame. None if no frame is known.
  Activity activity = Activity::Program;
};

struct Profile {
  IdVector<StackId, StackNode> stacks;
  std::vector<Tick> ticks;
  Time interval = 1000;  ///< Between ticks.
  /// The ticks charged to some function: what every share of time is a share of. Starting up, logging and idling are
  /// left out.
  std::uint32_t charged_ticks = 0;
};

}  // namespace jitlens
