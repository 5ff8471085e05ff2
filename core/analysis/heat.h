#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/model/recording.h"

namespace jitlens::analysis {

/// With fewer charged ticks than this, shares of time are mostly chance.
inline constexpr std::uint32_t kTicksToRank = 50;

/// The frame of the function that a tick's time is charged to: the innermost one. None for a tick of the collector,
/// the compilers, starting up, logging or idling, and for one without a function on its stack.
StackId charged_frame(const Profile& profile, const Tick& tick);

/// Turns the ticks that end in each frame into those that pass through it.
void add_callees(const Profile& profile, IdVector<StackId, std::uint32_t>& ticks);

struct Heat {
  IdVector<FunctionId, std::uint32_t> self;
  IdVector<FunctionId, std::uint32_t> total;
  IdVector<SiteId, std::uint32_t> sites;
  std::uint32_t charged = 0;
};

/// Of the ticks in the range, or what store_heat has stored of all.
Heat heat_in(const Recording& recording, std::optional<TimeRange> range);
/// Copies the whole run's heat into the functions, the sites and the profile.
void store_heat(Recording& recording);

struct LineTicks {
  std::uint32_t line = 0;
  std::uint32_t ticks = 0;
};

/// For a script as logged or an original, in line order.
std::vector<LineTicks> ticks_by_line(const Recording& recording, ScriptId script);

}  // namespace jitlens::analysis
