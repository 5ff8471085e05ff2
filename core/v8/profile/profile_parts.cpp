#include "core/v8/profile/profile_parts.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace jitlens::v8 {
namespace {

std::uint32_t count_in(const Json& json, int offset = 0) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(whole_number(json).value_or(-1) + offset, 0, INT32_MAX));
}

// V8 adds a sample for each deopt, which is no hit and stands for no time. A function that deopts hundreds of times in
// a row would seem the hottest. A few are kept, so that the counts are those of other tools. Returns whether any went.
bool drop_bursts(CpuProfile& profile) {
  constexpr std::size_t kSamplesPerHarmlessOne = 20;
  constexpr std::size_t kFewestInBursts = 5;
  Time hits = 0;
  for (const ProfileNode& node : profile.nodes) hits += node.hits;
  if (hits == 0) return false;
  std::vector<ProfileSample> kept;
  Time before = kNoTime;
  for (const ProfileSample& sample : profile.samples) {
    const bool is_early = before != kNoTime && sample.time != kNoTime && sample.time - before < profile.end / hits / 2;
    if (!is_early || profile.nodes[sample.node].hits > 0) kept.push_back(sample);
    before = sample.time;
  }
  if (profile.samples.size() - kept.size() <=
      std::max(kFewestInBursts, profile.samples.size() / kSamplesPerHarmlessOne))
    return false;
  profile.samples = std::move(kept);
  return true;
}

}  // namespace

std::optional<std::int64_t> whole_number(const Json& json) {
  constexpr double kLargest = 1e17;
  const std::optional<double> number = json_as<double>(json);
  return number && std::abs(*number) <= kLargest ? std::optional(std::llround(*number)) : std::nullopt;
}

ProfileParts::Number ProfileParts::add_node(const Json& json) {
  // A call frame counts from 0. Before there were any, the node itself had these members, and counted from 1.
  const bool has_frame = json["callFrame"].is_object();
  const Json frame = has_frame ? json["callFrame"] : json;
  const int offset = has_frame ? 1 : 0;
  ProfileNode node{.name = std::string(json_text(frame["functionName"])),
                   .url = std::string(json_text(frame["url"])),
                   .line = count_in(frame["lineNumber"], offset),
                   .column = count_in(frame["columnNumber"], offset),
                   .hits = count_in(json["hitCount"])};
  for (const auto& [list, count] : {std::pair("positionTicks", "ticks"), {"lineTicks", "hitCount"}}) {
    for_each_item(json[list], [&node, key = count](const Json& entry) {
      const ProfileNode::Line line{.line = count_in(entry["line"]), .hits = count_in(entry[key])};
      if (line.line > 0 && line.hits > 0) node.lines.push_back(line);
    });
  }
  // No sample can name a node without an id, but its count of hits still holds.
  const Number number = whole_number(json["id"]).value_or(-2 - std::ssize(nodes_));
  nodes_.emplace_back(number, std::move(node));
  return number;
}

void ProfileParts::add_nodes(const Json& nodes) {
  for_each_item(nodes, [&](const Json& node) {
    const Number number = add_node(node);
    if (const std::optional<Number> parent = whole_number(node["parent"])) parents_[number] = *parent;
    for_each_item(node["children"],
                  [&](const Json& child) { parents_.emplace(whole_number(child).value_or(-1), number); });
  });
}

void ProfileParts::add_tree(const Json& head) {
  std::vector<std::pair<Json, Number>> waiting{{head, add_node(head)}};
  while (!waiting.empty()) {
    const std::pair<Json, Number> parent = waiting.back();
    waiting.pop_back();
    for_each_item(parent.first["children"], [&](const Json& child) {
      parents_.emplace(waiting.emplace_back(child, add_node(child)).second, parent.second);
    });
  }
}

void ProfileParts::add_samples(const Json& samples, const Json& timing, Time written) {
  constexpr Time kLongestGap = Time{1} << 32U;
  std::vector<Sample>& added = pieces_.emplace_back(Piece{.written = written}).samples;
  for_each_item(samples, [&](const Json& sample) { added.push_back({.node = whole_number(sample).value_or(-1)}); });
  const auto each_sample_with = [&](std::string_view list, const auto& visit) {
    std::size_t index = 0;
    for_each_item(timing[list], [&](const Json& value) {
      if (index < added.size()) visit(added[index++], value);
    });
  };
  std::optional<Time> previous;
  each_sample_with("timestamps", [&](Sample& sample, const Json& value) {
    const Time stamp = whole_number(value).value_or(previous.value_or(0));
    sample.gap = std::clamp(stamp - previous.value_or(stamp), -kLongestGap, kLongestGap);
    previous = stamp;
  });
  each_sample_with("timeDeltas", [&](Sample& sample, const Json& value) {
    sample.gap = std::clamp(whole_number(value).value_or(0), -kLongestGap, kLongestGap);
  });
  each_sample_with("lines", [](Sample& sample, const Json& value) { sample.line = count_in(value); });
  each_sample_with("columns", [](Sample& sample, const Json& value) { sample.column = count_in(value); });
}

// From the roots down, so that what lies in a cycle or under a missing node is never reached.
HashMap<ProfileParts::Number, ProfileNodeId> ProfileParts::join_nodes(CpuProfile& profile) {
  HashMap<Number, std::vector<std::size_t>> children;
  std::vector<std::size_t> waiting;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    const auto parent = parents_.find(nodes_[index].first);
    (parent == parents_.end() ? waiting : children[parent->second]).push_back(index);
  }
  HashMap<Number, ProfileNodeId> ids;
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    auto& [number, node] = nodes_[waiting[next]];
    if (ids.contains(number)) continue;
    const ProfileNodeId id = ids[number] = profile.nodes.add(std::move(node));
    for (const std::size_t child : children[number]) {
      nodes_[child].second.parent = id;
      waiting.push_back(child);
    }
  }
  profile.damaged = profile.nodes.size() < nodes_.size();
  return ids;
}

CpuProfile ProfileParts::join() && {
  CpuProfile profile;
  const HashMap<Number, ProfileNodeId> ids = join_nodes(profile);
  std::ranges::stable_sort(pieces_, {}, &Piece::written);
  std::vector<Time> gaps;
  Time time = 0;
  for (Piece& piece : pieces_) {
    for (const Sample& sample : std::exchange(piece.samples, {})) {
      // Samples come from two threads, so a gap can be negative.
      const Time at = sample.gap ? std::max<Time>(time += gaps.emplace_back(*sample.gap), 0) : kNoTime;
      profile.end = std::max(profile.end, at);
      if (const auto node = ids.find(sample.node); node != ids.end()) {
        profile.samples.push_back({.node = node->second, .line = sample.line, .column = sample.column, .time = at});
      } else {
        profile.damaged = true;
      }
    }
  }
  if (drop_bursts(profile)) {
    gaps.clear();
    for (std::size_t index = 1; index < profile.samples.size(); ++index)
      gaps.push_back(profile.samples[index].time - profile.samples[index - 1].time);
  }
  if (gaps.empty()) return profile;
  const auto median = gaps.begin() + std::ssize(gaps) / 2;
  std::ranges::nth_element(gaps, median);
  profile.interval = std::max<Time>(*median, 1);
  return profile;
}

}  // namespace jitlens::v8
