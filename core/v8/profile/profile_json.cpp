#include "core/v8/profile/profile_json.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"
#include "core/base/json_values.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace jitlens::v8 {
namespace {

// Tools that rewrite profiles give fractions of a microsecond. The bound keeps sums from overflowing.
std::optional<std::int64_t> whole_number(const Json& json) {
  constexpr double kLargest = 1e17;
  double number = 0;
  if (json.get(number) != simdjson::SUCCESS || std::abs(number) > kLargest) return std::nullopt;
  return std::llround(number);
}

std::uint32_t count_in(const Json& json, int offset = 0) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(whole_number(json).value_or(-1) + offset, 0, INT32_MAX));
}

// Drops what follows the last whole element of an outermost array, and closes what is open there. False if the text
// is not cut.
bool close_cut_json(std::string& text) {
  std::string closers;
  std::string kept_closers = "}";
  std::size_t kept = text.find('{') + 1;
  std::size_t arrays = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (in_string) {
      at += byte == '\\' ? 1 : 0;
      in_string = byte != '"';
    } else if (byte == '"') {
      in_string = true;
    } else if (byte == '{' || byte == '[') {
      closers += byte == '{' ? '}' : ']';
      arrays += byte == '[' ? 1 : 0;
    } else if (byte == '}' || byte == ']') {
      if (closers.size() <= 1 || closers.back() != byte) return false;
      closers.pop_back();
      arrays -= byte == ']' ? 1 : 0;
    } else if (byte == ',' && closers.size() <= 4 && (arrays == 0 || (arrays == 1 && closers.back() == ']'))) {
      kept = at;
      kept_closers.assign(closers.rbegin(), closers.rend());
    }
  }
  text.resize(kept);
  text += kept_closers;
  return true;
}

class ProfileParser {
 public:
  explicit ProfileParser(CpuProfile& profile) : profile_(profile) {}

  // A node names its children, or in what Chrome's tracing writes, its parent.
  void read_nodes(const Json& nodes) {
    struct Listed {
      Json json;
      std::int64_t id = 0;
    };
    std::vector<Listed> listed;
    HashMap<std::int64_t, std::int64_t> parents;
    for_each_item(nodes, [&](const Json& node) {
      const std::int64_t id = whole_number(node["id"]).value_or(-1);
      listed.push_back({node, id});
      if (const std::optional<std::int64_t> parent = whole_number(node["parent"])) parents[id] = *parent;
      for_each_item(node["children"],
                    [&](const Json& child) { parents.emplace(whole_number(child).value_or(-1), id); });
    });
    HashMap<std::int64_t, std::vector<const Listed*>> children;
    std::vector<std::pair<const Listed*, ProfileNodeId>> waiting;
    for (const Listed& node : listed) {
      const auto parent = parents.find(node.id);
      if (parent == parents.end()) waiting.emplace_back(&node, ProfileNodeId());
      if (parent != parents.end()) children[parent->second].push_back(&node);
    }
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      const auto [node, parent] = waiting[next];
      if (ids_.contains(node->id)) continue;
      const ProfileNodeId id = ids_[node->id] = add_node(node->json, parent);
      for (const Listed* child : children[node->id]) waiting.emplace_back(child, id);
    }
    profile_.damaged = profile_.nodes.size() < listed.size();
  }

  void read_samples(const Json& samples, const Json& deltas) {
    constexpr Time kLongestGap = Time{1} << 32U;
    std::vector<Time> gaps;
    for_each_item(deltas, [&](const Json& delta) {
      gaps.push_back(std::clamp<Time>(whole_number(delta).value_or(0), -kLongestGap, kLongestGap));
    });
    Time time = 0;
    std::size_t index = 0;
    for_each_item(samples, [&](const Json& sample) {
      // Samples come from two threads, so a delta can be negative.
      const Time at = index < gaps.size() ? std::max<Time>(time += gaps[index++], 0) : kNoTime;
      const auto node = ids_.find(whole_number(sample).value_or(-1));
      if (node != ids_.end()) profile_.samples.push_back({.node = node->second, .time = at});
      profile_.damaged |= node == ids_.end();
      profile_.end = std::max(profile_.end, at);
    });
    if (gaps.empty()) return;
    const auto median = gaps.begin() + std::ssize(gaps) / 2;
    std::ranges::nth_element(gaps, median);
    profile_.interval = std::max<Time>(*median, 1);
  }

  std::uint64_t counted_samples() const { return counted_; }

  void use_counts() {
    profile_.samples.clear();
    for (const ProfileNodeId id : hits_.ids()) profile_.samples.insert(profile_.samples.end(), hits_[id], {.node = id});
  }

 private:
  ProfileNodeId add_node(const Json& json, ProfileNodeId parent) {
    const Json frame = json["callFrame"];
    ProfileNode node{.parent = parent,
                     .name = std::string(json_text(frame["functionName"])),
                     .url = std::string(json_text(frame["url"])),
                     .line = count_in(frame["lineNumber"], 1),
                     .column = count_in(frame["columnNumber"], 1)};
    for_each_item(json["positionTicks"], [&](const Json& entry) {
      const ProfileNode::Line line{.line = count_in(entry["line"]), .hits = count_in(entry["ticks"])};
      if (line.line > 0 && line.hits > 0) node.lines.push_back(line);
    });
    counted_ += hits_[hits_.add(count_in(json["hitCount"]))];
    return profile_.nodes.add(std::move(node));
  }

  CpuProfile& profile_;
  HashMap<std::int64_t, ProfileNodeId> ids_;
  IdVector<ProfileNodeId, std::uint32_t> hits_;
  std::uint64_t counted_ = 0;
};

}  // namespace

bool is_cpu_profile(std::string_view head) {
  // Heap profiles and traces have call frames too.
  if (!trim(head).starts_with('{') || contains(head, "\"traceEvents\"") || contains(head, "\"selfSize\"")) return false;
  return contains(head, "\"timeDeltas\"") || (contains(head, "\"nodes\"") && contains(head, "\"callFrame\"")) ||
         (contains(head, "\"startTime\"") && contains(head, "\"samples\""));
}

Result<CpuProfile> parse_cpu_profile(std::string text) {
  CpuProfile profile;
  simdjson::dom::parser parser;
  Json root = parser.parse(text);
  if (root.error() != simdjson::SUCCESS && close_cut_json(text)) {
    profile.cut = true;
    root = parser.parse(text);
  }
  if (root.error() != simdjson::SUCCESS) return fail("it is not valid JSON");
  // As the inspector protocol's Profiler.stop returns it.
  for (const char* wrapper : {"result", "profile"}) {
    if (root[wrapper].is_object()) root = root[wrapper];
  }

  ProfileParser reader(profile);
  reader.read_nodes(root["nodes"]);
  if (profile.nodes.empty() && !profile.cut) return fail("it has no call tree");
  reader.read_samples(root["samples"], root["timeDeltas"]);
  const bool samples_are_cut = profile.cut && !profile.interval && profile.samples.size() < reader.counted_samples();
  if (profile.samples.empty() || samples_are_cut) {
    if (reader.counted_samples() > kMostCountedSamples) {
      return fail("it counts more than {} samples", grouped(kMostCountedSamples));
    }
    reader.use_counts();
  }
  return profile;
}

}  // namespace jitlens::v8
