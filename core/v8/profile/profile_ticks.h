#pragma once

#include <tuple>
#include <vector>

#include "core/model/recording.h"
#include "core/v8/profile/profile_json.h"

namespace jitlens::v8 {

/// Turns the samples of profiles into the Recording's ticks.
class ProfileTicks {
 public:
  explicit ProfileTicks(Recording& recording);

  /// `functions` has the function of each of the profile's nodes.
  void add(const CpuProfile& profile, const IdVector<ProfileNodeId, FunctionId>& functions, RunId run);

 private:
  std::vector<StackId> ends_of(const ProfileNode& node, StackId frame, std::size_t samples);
  Position position_of_line(const Function& function, std::uint32_t line) const;
  std::vector<SiteId> sites_to_charge(const Position& line) const;

  Recording& recording_;
  /// For each line, its sites in the worst state, unless that is good.
  HashMap<std::tuple<ScriptId, std::uint32_t>, std::vector<SiteId>> slow_sites_;
};

}  // namespace jitlens::v8
