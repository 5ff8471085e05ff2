#include "core/v8/ticks/hidden_callers.h"

#include <algorithm>
#include <span>

namespace jitlens::v8 {
namespace {

bool ever_called_builtin(const Site& site) {
  return calls_builtin(site, std::max(site.worst_state, site.shared_state));
}

}  // namespace

HiddenCallers::HiddenCallers(const Recording& recording, const RawProfile& profile, RunId run, CodeTable& codes,
                             const SiteTable& sites)
    : recording_(recording), run_(run), codes_(codes), sites_(sites) {
  for (const RawTick& tick : profile.ticks) {
    if (!tick.pc || codes_[tick.pc.code].kind != CodeKind::Function) continue;
    peers_[tick.stack].push_back(tick.pc);
    const std::optional<SourceOffset> source = codes_.source_at(tick.pc);
    const Position at = source ? codes_.point_of(tick.pc.code, *source).position : Position{};
    ++ticks_on_line_[{at.script, at.line}];
  }
  if (profile.ticks.empty()) return;
  for (const SiteId id : recording.sites.ids()) {
    if (ever_called_builtin(recording.sites[id])) slow_sites_of_function_[recording.sites[id].function].push_back(id);
  }
  // What a function was seen to call may later have been inlined into it.
  for (const RawTick& tick : profile.ticks) {
    const FunctionId callee = tick.pc && tick.stack ? codes.function_of(tick.pc.code) : FunctionId();
    if (!callee || !slow_sites_of_function_.contains(callee)) continue;
    std::vector<FunctionId>& callees = ever_inlined_into_[codes.function_of(profile.frames[tick.stack].at.code)];
    if (std::ranges::count(callees, callee) == 0) callees.push_back(callee);
  }
  for (const CodeId code : codes.ids()) {
    for (const InlinedCall& call : codes[code].inlinings) {
      if (call.callee && slow_sites_of_function_.contains(call.callee))
        ever_inlined_into_[codes.function_of(code)].push_back(call.callee);
    }
  }
}

// Code that has a site in it need not have reached it yet, as with a report at the end of a program.
bool HiddenCallers::had_run(SiteId site, Time time) const {
  const auto earlier = [&](const StateChange& change) { return change.run == run_ && change.time <= time; };
  return !site || std::ranges::any_of(recording_.sites[site].history, earlier);
}

const std::vector<HiddenCaller>& HiddenCallers::slow_sites_in(CodeId code) {
  const auto [entry, is_new] = slow_sites_.try_emplace(code);
  std::vector<HiddenCaller>& found = entry.value();
  if (!is_new) return found;
  const auto add = [&](SiteId site, std::uint32_t offset) {
    if (std::ranges::count(found, site, &HiddenCaller::site) == 0)
      found.push_back({.at = {code, offset}, .site = site});
  };
  const std::span<const PositionEntry> positions = codes_.positions_of(code);
  for (const PositionEntry& position : positions) {
    const SiteId site = sites_.find(codes_.point_of(code, position.source).position);
    if (site && ever_called_builtin(recording_.sites[site])) add(site, position.code_offset);
  }
  if (!positions.empty()) return found;

  // Baseline code has no table, nor has Maglev's before V8 14. The function's other code tells what may be inlined.
  const FunctionId function = codes_.function_of(code);
  std::vector<FunctionId> functions =
      is_optimised(codes_[code].tier) ? ever_inlined_into_[function] : std::vector<FunctionId>();
  functions.push_back(function);
  for (const FunctionId inside : functions) {
    for (const SiteId site : slow_sites_of_function_[inside]) add(site, 0);
  }
  return found;
}

std::vector<HiddenCallers::Share> HiddenCallers::site_shares(CodeId code, std::span<const CodeOffset> peers,
                                                             SiteKind served) {
  // Few ticks land on the call itself, so the rest of its line counts too, and no site is ruled out entirely.
  constexpr double kAtSite = 1;
  constexpr double kOnLine = 0.5;
  constexpr double kAnywhere = 0.02;
  std::vector<Share> found;
  for (const HiddenCaller& caller : slow_sites_in(code)) {
    const Site& site = recording_.sites[caller.site];
    if (site.kind != served) continue;
    const std::uint32_t elsewhere = codes_.positions_of(code).empty()
                                        ? ticks_on_line_[{site.location.logged.script, site.location.logged.line}]
                                        : 0;
    found.push_back({.caller = caller, .weight = kAnywhere + kOnLine * elsewhere});
  }
  if (found.empty()) return found;
  for (const CodeOffset& peer : peers) {
    const std::optional<SourceOffset> source = codes_.source_at(peer);
    const Position at = source ? codes_.point_of(code, *source).position : Position{};
    for (Share& share : found) {
      const Position& site = recording_.sites[share.caller.site].location.logged;
      if (site.script == at.script && site.line == at.line)
        share.weight += site.column == at.column ? kAtSite : kOnLine;
    }
  }
  double sum = 0;
  for (const Share& share : found) sum += share.weight;
  for (Share& share : found) share.weight *= static_cast<double>(peers.size()) / sum;
  return found;
}

std::vector<HiddenCallers::Share> HiddenCallers::shares(const std::vector<CodeOffset>& peers,
                                                        std::optional<SiteKind> served) {
  std::vector<CodeOffset> sorted = peers;
  std::ranges::sort(sorted, {}, [](const CodeOffset& at) { return std::pair(at.code, at.offset); });
  std::vector<Share> found;
  for (auto first = sorted.begin(); served && first != sorted.end();) {
    const auto last = std::find_if(first, sorted.end(), [&](const CodeOffset& at) { return at.code != first->code; });
    std::ranges::copy(site_shares(first->code, {first, last}, *served), std::back_inserter(found));
    first = last;
  }
  if (!found.empty()) return found;
  for (const CodeOffset& at : sorted) {
    if (found.empty() || found.back().caller.at.code != at.code || found.back().caller.at.offset != at.offset)
      found.push_back({.caller = {.at = at}});
    found.back().weight += 1;
  }
  return found;
}

std::optional<HiddenCaller> HiddenCallers::nearest_slow_site(CodeOffset at, SiteKind served, Time time) {
  if (!is_optimised(codes_[at.code].tier)) return std::nullopt;
  const std::optional<SourceOffset> source = codes_.source_at(at);
  // Without a table this may as well be a call, and then only a site that has no rival can be believed.
  const FunctionId function = source ? codes_.point_of(at.code, *source).function : FunctionId();
  const auto distance = [&](const HiddenCaller& caller) {
    return std::abs(std::int64_t{caller.at.offset} - at.offset);
  };
  std::optional<HiddenCaller> nearest;
  for (const HiddenCaller& caller : slow_sites_in(at.code)) {
    const Site& site = recording_.sites[caller.site];
    if (site.kind != served || !had_run(caller.site, time) || (source && site.function != function)) continue;
    if (nearest && !source) return std::nullopt;
    if (!nearest || distance(caller) < distance(*nearest)) nearest = caller;
  }
  return nearest;
}

std::optional<HiddenCaller> HiddenCallers::next(const RawTick& tick, std::optional<SiteKind> served) {
  const auto peers = peers_.find(tick.stack);
  if (peers == peers_.end()) return std::nullopt;
  std::vector<Share>& dealt = shares_[{tick.stack, served}];
  if (dealt.empty()) dealt = shares(peers->second, served);
  // Weighted round robin keeps every stretch of time in proportion, and needs no random numbers.
  double sum = 0;
  Share* chosen = nullptr;
  for (Share& share : dealt) {
    if (!had_run(share.caller.site, tick.time)) continue;
    share.credit += share.weight;
    sum += share.weight;
    if (chosen == nullptr || share.credit > chosen->credit) chosen = &share;
  }
  if (chosen == nullptr) return next(tick, std::nullopt);
  chosen->credit -= sum;
  return chosen->caller;
}

}  // namespace jitlens::v8
