#include "core/analysis/lines/ledger.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/analysis/heat.h"
#include "core/analysis/lines/path_matcher.h"
#include "core/analysis/runtime_rules.h"
#include "core/base/hash.h"

namespace jitlens::analysis {
namespace {

std::vector<Charge> unexplained_charges(const Profile& profile) {
  IdVector<StackId, std::uint32_t> ticks(profile.stacks.size());
  for (const Tick& tick : profile.ticks) {
    if (charged_frame(profile, tick)) ++ticks[tick.stack];
  }
  std::vector<Charge> charges;
  for (const StackId stack : ticks.ids()) {
    if (ticks[stack] > 0) charges.push_back({.stack = stack, .ticks = static_cast<double>(ticks[stack])});
  }
  for (const auto& [stack, count] : collector_ticks_by_stack(profile))
    charges.push_back({.stack = stack, .cost = CostKind::GarbageCollection, .ticks = count});
  return charges;
}

/// Finds the frame that a charge belongs to.
class LineFinder {
 public:
  LineFinder(const Recording& recording, const PathMatcher& matcher) : recording_(recording) {
    for (const FunctionId id : recording.functions.ids()) {
      const Function& function = recording.functions[id];
      if (function.owner == Owner::Dependency && function.total_ticks > 0 && matcher.is_slow_dependency(function.name))
        slow_dependencies_.insert(id);
    }
  }

  void place(Charge& charge) {
    const auto& stacks = recording_.profile.stacks;
    for (charge.line = charge.stack; charge.line && !can_change(charge.line); charge.line = stacks[charge.line].parent)
      charge.call = charge.line;
    if (slow_dependencies_.empty()) return;
    bool is_slow = false;
    StackId call;
    for (StackId frame = charge.line; frame; call = std::exchange(frame, stacks[frame].parent)) {
      is_slow = is_slow || slow_dependencies_.contains(stacks[frame].function);
      if (!can_change(frame) || recording_.functions[stacks[frame].function].owner != Owner::User) continue;
      if (is_slow) std::tie(charge.line, charge.call) = std::pair(frame, call);
      return;
    }
  }

 private:
  bool can_change(StackId frame) {
    const FunctionId function = recording_.profile.stacks[frame].function;
    if (!function) return false;
    const auto [known, is_new] = can_change_.try_emplace(function);
    if (is_new) known.value() = recording_.rules->can_change(recording_, function);
    return known->second;
  }

  const Recording& recording_;
  HashSet<FunctionId> slow_dependencies_;
  HashMap<FunctionId, bool> can_change_;
};

CostKind cost_of(const Profile& profile, const Charge& charge) {
  if (charge.path != nullptr && charge.path->cost != CostKind::OwnCode) return charge.path->cost;
  if (charge.call) return profile.stacks[charge.call].label == kNativeCode ? CostKind::Native : CostKind::Library;
  const Tier tier = profile.stacks[charge.line].tier;
  return tier == Tier::None ? CostKind::OwnCode : is_optimised(tier) ? CostKind::Optimised : CostKind::Unoptimised;
}

}  // namespace

Location location_of_frame(const Recording& recording, StackId frame) {
  const StackNode& node = recording.profile.stacks[frame];
  return node.location.logged.line > 0 ? node.location : recording.functions[node.function].location;
}

Position line_of_frame(const Recording& recording, StackId frame) {
  const Position position = location_of_frame(recording, frame).shown();
  return {.script = position.script, .line = position.line};
}

Ledger charge_ticks(const Recording& recording) {
  // Reading a line's source is slow, and only matters where there can be a finding.
  constexpr double kLeastShareToRead = 0.005;
  Ledger ledger{unexplained_charges(recording.profile)};
  if (ledger.charges.empty()) return ledger;
  PathMatcher matcher(recording);
  LineFinder lines(recording, matcher);
  // A minified line is a whole program, so each stretch of it counts as a line.
  constexpr std::uint32_t kColumnsOfALine = 500;
  HashMap<std::tuple<ScriptId, std::uint32_t, std::uint32_t>, double> ticks_by_line;
  const auto ticks_of_line = [&](StackId frame) -> double& {
    const Position at = location_of_frame(recording, frame).shown();
    return ticks_by_line[{at.script, at.line, at.column / kColumnsOfALine}];
  };
  for (Charge& charge : ledger.charges) {
    lines.place(charge);
    if (charge.line) ticks_of_line(charge.line) += charge.ticks;
  }
  for (Charge& charge : ledger.charges) {
    if (!charge.stack) continue;
    const bool reads_source =
        charge.line && ticks_of_line(charge.line) >= kLeastShareToRead * recording.profile.program_ticks;
    charge.path = matcher.path_of(charge, reads_source);
    if (charge.cost != CostKind::GarbageCollection) charge.cost = cost_of(recording.profile, charge);
  }
  return ledger;
}

}  // namespace jitlens::analysis
