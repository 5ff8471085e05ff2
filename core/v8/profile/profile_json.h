#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/model/ids.h"

namespace jitlens::v8 {

inline constexpr std::uint64_t kCpuProfileBytes = std::uint64_t{1} << 30U;
/// Of samples that a profile only counts, and so does not pay for with its size.
inline constexpr std::uint64_t kMostCountedSamples = 20'000'000;

using ProfileNodeId = Id<struct ProfileNode>;

struct ProfileNode {
  struct Line {
    std::uint32_t line = 0;  ///< From 1.
    std::uint32_t hits = 0;
  };
  ProfileNodeId parent;  ///< Always a smaller id.
  std::string name;
  std::string url;
  std::uint32_t line = 0;  ///< From 1; 0 for native code and for V8's pseudo-frames, such as "(idle)".
  std::uint32_t column = 0;
  std::vector<Line> lines;  ///< Where its own samples fell. A line can repeat.
};

struct ProfileSample {
  ProfileNodeId node;
  Time time = kNoTime;  ///< From the start of the profile.
};

/// A .cpuprofile as it is written.
struct CpuProfile {
  IdVector<ProfileNodeId, ProfileNode> nodes;
  std::vector<ProfileSample> samples;
  Time end = 0;
  std::optional<Time> interval;  ///< The median between samples.
  bool cut = false;
  bool damaged = false;  ///< Nodes or samples that are not part of the tree were left out.
};

bool is_cpu_profile(std::string_view head);
/// A profile that is cut gives what it still has.
Result<CpuProfile> parse_cpu_profile(std::string text);

}  // namespace jitlens::v8
