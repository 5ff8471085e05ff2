#include "core/analysis/heat.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/analysis/preorder.h"

namespace jitlens::analysis {
namespace {

// A recursive function is on a stack many times and counts once, so only its outermost frames count.
void add_totals(const Profile& profile, IdVector<StackId, std::uint32_t> ticks,
                IdVector<FunctionId, std::uint32_t>& totals) {
  add_callees(profile, ticks);
  std::vector<StackId> frames;
  std::ranges::copy_if(ticks.ids(), std::back_inserter(frames), [&](StackId id) { return ticks[id] > 0; });
  const auto places = preorder_places(frames, ticks.size(), [&](StackId id) { return profile.stacks[id].parent; });
  std::vector<StackId> in_order(frames.size());
  for (const StackId id : frames) in_order[places[id].number] = id;

  IdVector<FunctionId, std::uint32_t> counted_until;
  counted_until.resize(totals.size());
  for (const StackId id : in_order) {
    const FunctionId function = profile.stacks[id].function;
    if (!function || places[id].number < counted_until[function]) continue;
    totals[function] += ticks[id];
    counted_until[function] = places[id].number + places[id].descendants + 1;
  }
}

Heat measure_heat(const Recording& recording, std::optional<TimeRange> range) {
  const Profile& profile = recording.profile;
  Heat heat;
  heat.self.resize(recording.functions.size());
  heat.total.resize(recording.functions.size());
  heat.sites.resize(recording.sites.size());
  IdVector<StackId, std::uint32_t> charged;
  charged.resize(profile.stacks.size());
  for (const Tick& tick : profile.ticks) {
    const StackId innermost = charged_frame(profile, tick);
    if (!innermost || (range && !range->includes(tick.time))) continue;
    ++heat.charged;
    ++charged[innermost];
    ++heat.self[profile.stacks[innermost].function];
    if (const SiteId site = profile.stacks[tick.stack].site) ++heat.sites[site];
  }
  add_totals(profile, std::move(charged), heat.total);
  return heat;
}

}  // namespace

StackId charged_frame(const Profile& profile, const Tick& tick) {
  if (tick.activity != Activity::Program && tick.activity != Activity::Native) return {};
  StackId frame = tick.stack;
  while (frame && !profile.stacks[frame].function) frame = profile.stacks[frame].parent;
  return frame;
}

void add_callees(const Profile& profile, IdVector<StackId, std::uint32_t>& ticks) {
  for (const StackId id : ticks.ids() | std::views::reverse) {
    if (const StackId parent = profile.stacks[id].parent) ticks[parent] += ticks[id];
  }
}

Heat heat_in(const Recording& recording, std::optional<TimeRange> range) {
  if (range) return measure_heat(recording, range);
  Heat heat{.charged = recording.profile.charged_ticks};
  for (const Function& function : recording.functions) {
    heat.self.add(function.self_ticks);
    heat.total.add(function.total_ticks);
  }
  for (const Site& site : recording.sites) heat.sites.add(site.ticks);
  return heat;
}

void store_heat(Recording& recording) {
  if (recording.profile.ticks.empty()) return;
  const Heat heat = measure_heat(recording, std::nullopt);
  recording.profile.charged_ticks = heat.charged;
  for (const FunctionId id : recording.functions.ids()) {
    recording.functions[id].self_ticks = heat.self[id];
    recording.functions[id].total_ticks = heat.total[id];
  }
  for (const SiteId id : recording.sites.ids()) recording.sites[id].ticks = heat.sites[id];
}

std::vector<LineTicks> ticks_by_line(const Recording& recording, ScriptId script) {
  std::map<std::uint32_t, std::uint32_t> ticks;
  for (const Tick& tick : recording.profile.ticks) {
    const StackId frame = charged_frame(recording.profile, tick);
    if (!frame) continue;
    const StackNode& node = recording.profile.stacks[frame];
    // Code without a position table is known only by its function, whose first line takes the heat.
    const Location& location = node.location.logged ? node.location : recording.functions[node.function].location;
    for (const Position& position : {location.logged, location.original}) {
      if (position.script == script && position.line > 0) ++ticks[position.line];
    }
  }
  std::vector<LineTicks> lines;
  lines.reserve(ticks.size());
  for (const auto& [line, count] : ticks) lines.push_back({.line = line, .ticks = count});
  return lines;
}

}  // namespace jitlens::analysis
