#include "core/analysis/heat.h"

#include <map>
#include <ranges>

namespace jitlens::analysis {

StackId charged_frame(const Profile& profile, const Tick& tick) {
  if (tick.activity != Activity::Program && tick.activity != Activity::Native) return {};
  StackId frame = tick.stack;
  while (frame && !profile.stacks[frame].function) frame = profile.stacks[frame].parent;
  return frame;
}

namespace {

// A recursive function is on a stack many times and counts once, so only its outermost frames count.
void add_totals(const Profile& profile, IdVector<StackId, std::uint32_t> ticks,
                IdVector<FunctionId, std::uint32_t>& totals) {
  // Numbered in pre-order, the frames under one are the next `frames` numbers.
  IdVector<StackId, std::uint32_t> frames;
  frames.resize(ticks.size());
  for (const StackId id : ticks.ids() | std::views::reverse) {
    const StackId parent = profile.stacks[id].parent;
    if (ticks[id] == 0 || !parent) continue;
    ticks[parent] += ticks[id];
    frames[parent] += frames[id] + 1;
  }
  std::vector<StackId> in_order(ticks.size());
  IdVector<StackId, std::uint32_t> next_child;
  next_child.resize(ticks.size());
  std::uint32_t next_root = 0;
  for (const StackId id : ticks.ids()) {
    if (ticks[id] == 0) continue;
    std::uint32_t& next = profile.stacks[id].parent ? next_child[profile.stacks[id].parent] : next_root;
    in_order[next] = id;
    next_child[id] = next + 1;
    next += frames[id] + 1;
  }
  IdVector<FunctionId, std::uint32_t> counted_until;
  counted_until.resize(totals.size());
  for (std::uint32_t number = 0; number < next_root; ++number) {
    const StackId id = in_order[number];
    const FunctionId function = profile.stacks[id].function;
    if (!function || number < counted_until[function]) continue;
    totals[function] += ticks[id];
    counted_until[function] = number + frames[id] + 1;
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
