#include "core/analysis/lines/hot_lines.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <tuple>

#include "core/analysis/heat.h"
#include "core/analysis/runtime_rules.h"
#include "core/base/hash.h"

namespace jitlens::analysis {
namespace {

using SharesByKind = std::array<double, kCostKinds>;

/// A charge, with the share that it has among the chosen ticks.
using Weighed = std::pair<const Charge*, double>;

std::vector<Weighed> weighed_charges(const Recording& recording, const TickFilter& filter) {
  const Profile& profile = recording.profile;
  HashMap<StackId, double> chosen;
  double collecting = profile.program_ticks - profile.charged_ticks;
  double whole = profile.program_ticks;
  if (!filter.takes_all()) {
    whole = collecting = 0;
    for (const Tick& tick : profile.ticks) {
      const bool is_collecting = tick.activity == Activity::GarbageCollection;
      if (!filter.takes(tick) || (!is_collecting && !charged_frame(profile, tick))) continue;
      ++(is_collecting ? collecting : chosen[tick.stack]);
      ++whole;
    }
  }
  std::vector<Weighed> weighed;
  for (const Charge& charge : recording.ledger->charges) {
    double ticks = charge.ticks;
    if (charge.cost == CostKind::GarbageCollection) {
      ticks *= collecting / (profile.program_ticks - profile.charged_ticks);
    } else if (!filter.takes_all()) {
      ticks = chosen[charge.stack];
    }
    if (ticks > 0) weighed.emplace_back(&charge, ticks / whole);
  }
  return weighed;
}

std::vector<CostShare> largest_costs_first(const SharesByKind& shares) {
  std::vector<CostShare> costs;
  for (std::size_t kind = 0; kind < shares.size(); ++kind) {
    if (shares[kind] > 0) costs.push_back({static_cast<CostKind>(kind), shares[kind]});
  }
  std::ranges::stable_sort(costs, std::greater(), &CostShare::share);
  return costs;
}

std::vector<CalledShare> calls_of(const Recording& recording, const std::vector<Weighed>& charges) {
  std::map<std::string, std::pair<double, double>> shares;  // All, and the plain work among it.
  for (const auto& [charge, share] : charges) {
    if (charge->cost != CostKind::Library || !charge->call) continue;
    auto& [all, plain] = shares[recording.rules->name_of_call(recording, recording.profile.stacks[charge->call])];
    all += share;
    if (charge->path != nullptr && charge->path->is_plain_work) plain += share;
  }
  std::vector<CalledShare> calls;
  calls.reserve(shares.size());
  for (const auto& [name, share] : shares) calls.push_back({name, share.first, 2 * share.second > share.first});
  std::ranges::stable_sort(calls, std::greater(), &CalledShare::share);
  return calls;
}

HotLine line_of(const Recording& recording, Position position, const std::vector<Weighed>& charges) {
  constexpr double kLeastShareForCalls = 0.001;
  HotLine line{.line = position};
  SharesByKind costs{};
  std::map<FunctionId, double> functions;
  std::map<FindingId, double> saved;
  for (const auto& [charge, share] : charges) {
    line.share += share;
    const double saving = share * charge->saved / charge->ticks;
    line.explained += saving;
    costs[static_cast<std::size_t>(charge->cost)] += share;
    if (charge->line) functions[recording.profile.stacks[charge->line].function] += share;
    if (charge->finding) saved[charge->finding] += saving;
  }
  if (!functions.empty())
    line.function = std::ranges::max_element(functions, {}, [](const auto& one) { return one.second; })->first;
  line.costs = largest_costs_first(costs);
  if (line.share >= kLeastShareForCalls) line.calls = calls_of(recording, charges);
  std::ranges::copy(saved | std::views::keys, std::back_inserter(line.findings));
  std::ranges::stable_sort(line.findings, std::greater(), [&](FindingId id) { return saved[id]; });
  return line;
}

}  // namespace

std::vector<HotLine> hot_lines(const Recording& recording, const TickFilter& filter) {
  if (!recording.ledger) return {};
  // Without lines, as in a class that was compiled so, each function stands for one.
  std::map<std::pair<Position, FunctionId>, std::vector<Weighed>> by_line;
  for (const Weighed& weighed : weighed_charges(recording, filter)) {
    const StackId frame = weighed.first->line;
    const Position line = frame ? line_of_frame(recording, frame) : Position();
    by_line[{line, frame && line.line == 0 ? recording.profile.stacks[frame].function : FunctionId()}].push_back(
        weighed);
  }
  std::vector<HotLine> lines;
  lines.reserve(by_line.size());
  for (const auto& [place, charges] : by_line) lines.push_back(line_of(recording, place.first, charges));
  std::ranges::stable_sort(lines, std::greater(), &HotLine::share);
  return lines;
}

FunctionId function_on_line(const Recording& recording, Position line) {
  if (!recording.ledger) return {};
  std::vector<Weighed> charges;
  for (const Charge& charge : recording.ledger->charges) {
    if (charge.line && charge.ticks > 0 && line_of_frame(recording, charge.line) == line)
      charges.emplace_back(&charge, charge.ticks / recording.profile.program_ticks);
  }
  return line_of(recording, line, charges).function;
}

IdVector<FindingId, std::optional<double>> savings_in(const Recording& recording, const TickFilter& filter) {
  IdVector<FindingId, std::optional<double>> savings(recording.findings.size());
  if (!recording.ledger) return savings;
  for (const Charge& charge : recording.ledger->charges) {
    if (charge.finding && recording.findings[charge.finding].cost.is_measured) savings[charge.finding] = 0;
  }
  for (const auto& [charge, share] : weighed_charges(recording, filter)) {
    if (!charge->finding) continue;
    if (std::optional<double>& saving = savings[charge->finding]) *saving += share * charge->saved / charge->ticks;
  }
  return savings;
}

std::vector<CostShare> costs_of(const std::vector<HotLine>& lines) {
  SharesByKind shares{};
  for (const HotLine& line : lines) {
    for (const CostShare& cost : line.costs) shares[static_cast<std::size_t>(cost.kind)] += cost.share;
  }
  return largest_costs_first(shares);
}

}  // namespace jitlens::analysis
