#include "core/v8/profile/profile_ticks.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace jitlens::v8 {
namespace {

// The activity that one of V8's pseudo-frames stands for.
std::optional<Activity> pseudo_activity(const ProfileNode& node) {
  if (node.line != 0) return std::nullopt;
  if (node.name == "(idle)") return Activity::Idle;
  if (node.name == "(garbage collector)") return Activity::GarbageCollection;
  if (node.name == "(program)" || node.name == "(root)") return Activity::Native;
  return std::nullopt;
}

}  // namespace

ProfileTicks::ProfileTicks(Recording& recording) : recording_(recording) {
  for (const SiteId id : recording.sites.ids()) {
    const Site& site = recording.sites[id];
    if (health_of(site) <= Health::Good) continue;
    std::vector<SiteId>& worst = slow_sites_[{site.location.logged.script, site.location.logged.line}];
    if (!worst.empty() && health_of(recording.sites[worst.front()]) < health_of(site)) worst.clear();
    if (worst.empty() || health_of(recording.sites[worst.front()]) == health_of(site)) worst.push_back(id);
  }
}

// A source map needs a column. In minified code the function's own is the best that is known.
Position ProfileTicks::position_of_line(const Function& function, std::uint32_t line) const {
  const Position& start = function.location.logged;
  if (line == start.line) return start;
  const Script& script = recording_.scripts[start.script];
  Position position{.script = start.script, .line = line};
  if (script.source_map && script.text.get() && script.text.get()->has_line(line)) {
    const SourceText& text = *script.text.get();
    position.column = static_cast<std::uint32_t>(text.line_at(line - text.origin().line).find_first_not_of(" \t") + 1);
  }
  return position;
}

// Never empty. A line with very many slow sites is minified, and says nothing about any of them.
std::vector<SiteId> ProfileTicks::sites_to_charge(const Position& line) const {
  constexpr std::size_t kMostSitesOnALine = 16;
  const auto found = slow_sites_.find({line.script, line.line});
  return found != slow_sites_.end() && found->second.size() <= kMostSitesOnALine ? found->second
                                                                                 : std::vector{SiteId()};
}

// The innermost frame for each of a node's samples. A profile says how many fell on each line but not which, so each
// line gets its share, spread evenly over the time.
std::vector<StackId> ProfileTicks::ends_of(const ProfileNode& node, StackId frame, std::size_t samples) {
  const StackNode whole = recording_.profile.stacks[frame];
  std::map<std::uint32_t, double> hits;
  double all_hits = 0;
  for (const ProfileNode::Line& line : node.lines) {
    hits[line.line] += line.hits;
    all_hits += line.hits;
  }
  std::vector<std::pair<double, StackId>> spread;
  double hits_so_far = 0;
  for (const auto& [line, count] : hits) {
    hits_so_far += count;
    const auto until = static_cast<std::size_t>(std::llround(hits_so_far / all_hits * static_cast<double>(samples)));
    const std::size_t share = until - spread.size();
    StackNode end = whole;
    end.location.logged = position_of_line(recording_.functions[whole.function], line);
    const std::vector<SiteId> sites = sites_to_charge(end.location.logged);
    std::vector<StackId> ends;
    for (std::size_t index = 0; index < share; ++index) {
      if (index < sites.size()) {
        end.site = sites[index];
        ends.push_back(recording_.profile.stacks.add(end));
      }
      spread.emplace_back((static_cast<double>(index) + 0.5) / static_cast<double>(share), ends[index % sites.size()]);
    }
  }
  std::ranges::sort(spread);
  const auto ends = spread | std::views::values;
  return {ends.begin(), ends.end()};
}

void ProfileTicks::add(const CpuProfile& profile, const IdVector<ProfileNodeId, FunctionId>& functions, RunId run) {
  struct Frame {
    StackId stack;
    Activity activity = Activity::Program;
    std::size_t samples = 0;
    std::uint32_t native_depth = 0;
    std::vector<StackId> ends;
  };
  IdVector<ProfileNodeId, Frame> frames;
  frames.resize(profile.nodes.size());
  for (const ProfileSample& sample : profile.samples) ++frames[sample.node].samples;
  for (const ProfileNodeId id : profile.nodes.ids()) {
    const ProfileNode& node = profile.nodes[id];
    Frame& frame = frames[id];
    frame.stack = node.parent ? frames[node.parent].stack : StackId();
    frame.native_depth = node.parent && !functions[id] ? frames[node.parent].native_depth : 0;
    if (const std::optional<Activity> activity = pseudo_activity(node)) {
      frame.activity = *activity;
    } else if (!functions[id]) {
      // Each tick looks for its function through these, so a chain without end stops growing.
      constexpr std::uint32_t kMostNativeFramesInARow = 256;
      if (++frame.native_depth > kMostNativeFramesInARow) continue;
      const std::string_view label = recording_.strings.intern(node.name.empty() ? kNativeCode : node.name);
      frame.stack = recording_.profile.stacks.add({.parent = frame.stack, .label = label});
    } else {
      frame.stack = recording_.profile.stacks.add({.parent = frame.stack, .function = functions[id]});
      frame.ends = ends_of(node, frame.stack, frame.samples);
    }
  }
  for (const ProfileSample& sample : profile.samples) {
    Frame& frame = frames[sample.node];
    const StackId stack = frame.ends.empty() ? frame.stack : frame.ends[--frame.samples];
    recording_.profile.ticks.push_back({.time = sample.time, .run = run, .stack = stack, .activity = frame.activity});
  }
}

}  // namespace jitlens::v8
