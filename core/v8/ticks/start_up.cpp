#include "core/v8/ticks/start_up.h"

#include <algorithm>

namespace jitlens::v8 {

void mark_start_up(Recording& recording) {
  Profile& profile = recording.profile;
  const auto is_in_program = [&](const Tick& tick) {
    for (StackId frame = tick.stack; frame; frame = profile.stacks[frame].parent) {
      const FunctionId function = profile.stacks[frame].function;
      if (function && recording.functions[function].owner != Owner::Runtime) return true;
    }
    return false;
  };
  // Runs are read one after the other.
  for (auto first = profile.ticks.begin(); first != profile.ticks.end();) {
    const auto last = std::ranges::upper_bound(first, profile.ticks.end(), first->run, {}, &Tick::run);
    if (const auto started = std::find_if(first, last, is_in_program); started != last)
      std::for_each(first, started, [](Tick& tick) { tick.activity = Activity::StartingUp; });
    first = last;
  }
}

}  // namespace jitlens::v8
