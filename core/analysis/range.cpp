#include "core/analysis/range.h"

#include <algorithm>

#include "core/base/wording.h"

namespace jitlens::analysis {

Result<> keep_only(Recording& recording, TimeRange range) {
  Profile& profile = recording.profile;
  Time end = 0;
  for (const Run& run : recording.runs) end = std::max(end, run.end);
  const std::size_t all_ticks = profile.ticks.size();
  const auto is_outside = [&](const auto& event) { return !range.includes(event.time); };
  std::erase_if(profile.ticks, is_outside);
  if (range.begin > end || (all_ticks > 0 && profile.ticks.empty())) {
    return fail("{} has no samples in that range. It is {} long, and each of its runs counts from its start.",
                recording.inputs.front().name, duration(end));
  }
  std::erase_if(profile.allocations, is_outside);
  std::erase_if(profile.pauses, [&](const Pause& pause) { return !range.includes(pause.begin); });
  IdVector<DeoptId, Deopt> inside;
  for (Deopt& deopt : recording.deopts) {
    if (!is_outside(deopt)) inside.add(std::move(deopt));
  }
  recording.deopts = std::move(inside);
  for (SampledThread& thread : profile.threads)
    thread.lost_ticks =
        static_cast<std::uint32_t>(thread.lost_ticks * profile.ticks.size() / std::max<std::size_t>(all_ticks, 1));
  recording.range = {range.begin, std::min(range.end, end)};
  if (all_ticks == 0) {
    recording.problems.add(ProblemKind::NoSamples,
                           "The input has no samples, and its counters are of the whole run. So the range chooses only "
                           "among its deopts.");
  }
  return {};
}

}  // namespace jitlens::analysis
