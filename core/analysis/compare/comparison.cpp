#include "core/analysis/compare/comparison.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>
#include <map>
#include <optional>

#include "core/analysis/compare/counterparts.h"
#include "core/analysis/compare/coverage.h"
#include "core/analysis/compare/finding_match.h"
#include "core/analysis/compare/inlining_changes.h"
#include "core/analysis/heat.h"

namespace jitlens::analysis {
namespace {

/// What the other run shows at the costliest site of a finding.
enum class SiteThere : std::uint8_t {
  NoSite,  ///< The finding is about no site.
  Unclear,
  Healthy,
  AsSlow,
  Blamed,  ///< As slow, and part of a finding there too, of another kind.
};

/// One of the two runs, as seen from the other.
class SeenFromOther {
 public:
  SeenFromOther(const Recording& run, const Recording& other) : run_(run), other_(other) {}

  void match() {
    novelties = KnownFindings(other_, run_).novelties();
    ran_there = KnownFindings(run_, other_).ran();
  }

  SiteThere site_there(FindingId id) const {
    const std::vector<Place>& evidence = run_.findings[id].evidence;
    const SiteId* const site = evidence.empty() ? nullptr : std::get_if<SiteId>(&evidence.front());
    if (site == nullptr) return SiteThere::NoSite;
    const auto counterpart = sites.find(*site);
    if (counterpart == sites.end()) return SiteThere::Unclear;
    const Health here = health_of(run_.sites[*site]);
    const Health there = health_of(other_.sites[counterpart->second]);
    if (here == Health::Bad && there == Health::Good) return SiteThere::Healthy;
    if (here <= Health::Good || there < here) return SiteThere::Unclear;
    const bool is_blamed = there == here && std::ranges::any_of(other_.findings, [&](const Finding& finding) {
                             return finding.kind != run_.findings[id].kind && finding.severity > Severity::Low &&
                                    std::ranges::count(finding.evidence, Place(counterpart->second)) > 0;
                           });
    return is_blamed ? SiteThere::Blamed : SiteThere::AsSlow;
  }

  HashMap<SiteId, SiteId> sites;
  std::vector<KnownFindings::Novelty> novelties;
  std::vector<bool> ran_there;

 private:
  const Recording& run_;
  const Recording& other_;
};

// Timing moves a small finding across the line from which it is listed, but a medium one stands too far above it. So a
// difference counts if it is at least medium, or if the state of a cache shows it, which does not depend on timing.
//
// `sites` are those that both runs have, as (before, after).
FindingChanges finding_changes(const Recording& before, const Recording& after,
                               const std::vector<std::pair<SiteId, SiteId>>& sites) {
  SeenFromOther earlier(before, after);
  SeenFromOther later(after, before);
  for (const auto& [old_site, new_site] : sites) {
    if (health_of(before.sites[old_site]) > Health::Good) earlier.sites.emplace(old_site, new_site);
    if (health_of(after.sites[new_site]) > Health::Good) later.sites.emplace(new_site, old_site);
  }
  tbb::parallel_invoke([&] { earlier.match(); }, [&] { later.match(); });

  FindingChanges changes;
  for (const KnownFindings::Novelty& novelty : later.novelties) {
    const SiteThere site = novelty.joined ? SiteThere::NoSite : later.site_there(novelty.finding);
    const bool is_new_code = site != SiteThere::NoSite && !later.ran_there[novelty.finding.index()];
    if (site == SiteThere::Healthy || is_new_code || (novelty.severity > Severity::Low && site != SiteThere::Blamed)) {
      changes.added.push_back(novelty.finding);
    } else if (!novelty.joined) {
      changes.added_by_chance.push_back(novelty.finding);
    }
  }
  const bool ran_to_its_end = flaw_of_later(before, after).empty();
  for (const KnownFindings::Novelty& novelty : earlier.novelties) {
    // While any of its functions still suffers, it is not gone.
    if (novelty.joined) continue;
    const SiteThere site = earlier.site_there(novelty.finding);
    const bool is_large = novelty.severity > Severity::Low;
    if (!earlier.ran_there[novelty.finding.index()] && (is_large || site != SiteThere::NoSite)) {
      changes.did_not_run.push_back(novelty.finding);
    } else if (ran_to_its_end && (site == SiteThere::Healthy || (is_large && site < SiteThere::AsSlow))) {
      changes.fixed.push_back(novelty.finding);
    } else {
      changes.unlisted.push_back(novelty.finding);
    }
  }
  return changes;
}

bool state_changed(const Site& before, const Site& after) {
  // Without feedback a site has no state to compare: its function was cold that time.
  if (health_of(before) == Health::Unknown || health_of(after) == Health::Unknown) return false;
  return cache_state(before) != cache_state(after) || health_of(before) != health_of(after);
}

void add_deopt_changes(Change<FunctionId> function, Comparison& comparison) {
  std::map<std::string_view, DeoptChange> reasons;
  for (const DeoptId id : comparison.before->functions[function.before].deopts) {
    ++reasons[comparison.before->deopts[id].reason].before;
  }
  for (const DeoptId id : comparison.after->functions[function.after].deopts) {
    DeoptChange& change = reasons[comparison.after->deopts[id].reason];
    if (change.after++ == 0) change.example = id;
  }
  for (auto& [reason, change] : reasons) {
    change.function = function;
    change.reason = reason;
    if (change.before != change.after) comparison.deopts.push_back(change);
  }
}

// Samples alone tell only of the code that they fell in.
bool knows_tier(const Recording& recording, FunctionId function) {
  return recording.functions[function].tier != Tier::None ||
         !std::ranges::all_of(recording.inputs, &InputFile::is_profile);
}

void add_function_changes(const Counterparts& counterparts, Comparison& comparison) {
  const Recording& before = *comparison.before;
  const Recording& after = *comparison.after;
  IdVector<FunctionId, std::vector<std::pair<SiteId, SiteId>>> site_pairs(before.functions.size());
  tbb::parallel_for(std::size_t{0}, site_pairs.size(),
                    [&](std::size_t index) { site_pairs[FunctionId(index)] = counterparts.sites(FunctionId(index)); });
  std::vector<std::pair<SiteId, SiteId>> shared_sites;
  for (const FunctionId id : before.functions.ids()) {
    const Change<FunctionId> function{id, counterparts.function(id)};
    if (!function.after) continue;
    if (before.functions[id].tier != after.functions[function.after].tier && knows_tier(before, id) &&
        knows_tier(after, function.after))
      comparison.tiers.push_back(function);
    add_deopt_changes(function, comparison);
    for (const auto& [old_site, new_site] : site_pairs[id]) {
      shared_sites.emplace_back(old_site, new_site);
      if (state_changed(before.sites[old_site], after.sites[new_site]))
        comparison.sites.push_back({old_site, new_site});
    }
  }
  comparison.findings = finding_changes(before, after, shared_sites);
}

void sort_by_heat(Comparison& comparison) {
  const Recording& before = *comparison.before;
  const Recording& after = *comparison.after;
  const auto heat = [&](Change<FunctionId> function) {
    return std::max(hotness_of(before.functions[function.before]), hotness_of(after.functions[function.after]));
  };
  std::ranges::stable_sort(comparison.sites, std::greater(), [&](Change<SiteId> change) {
    const Site& old_site = before.sites[change.before];
    const Site& new_site = after.sites[change.after];
    return std::pair(std::max(old_site.heat.share, new_site.heat.share), heat({old_site.function, new_site.function}));
  });
  std::ranges::stable_sort(comparison.tiers, std::greater(), heat);
  std::ranges::stable_sort(comparison.deopts, std::greater(),
                           [&](const DeoptChange& change) { return heat(change.function); });
  std::ranges::stable_sort(comparison.inlining, std::greater(),
                           [&](const InliningChange& change) { return heat(change.caller); });
}

}  // namespace

Result<Comparison> compare(std::shared_ptr<const Recording> before, std::shared_ptr<const Recording> after) {
  if (before->runtime != after->runtime) {
    return fail("{} and {} come from different runtimes. Compare two runs of one program.", before->inputs.front().name,
                after->inputs.front().name);
  }
  Comparison comparison{.before = before, .after = after};
  std::optional<Counterparts> counterparts;
  std::optional<InliningVerdicts> old_verdicts;
  std::optional<InliningVerdicts> new_verdicts;
  tbb::parallel_invoke([&] { counterparts.emplace(*before, *after); }, [&] { old_verdicts.emplace(*before); },
                       [&] { new_verdicts.emplace(*after); });
  tbb::parallel_invoke([&] { comparison.inlining = old_verdicts->changes_in(*new_verdicts, *counterparts); },
                       [&] { add_function_changes(*counterparts, comparison); });
  sort_by_heat(comparison);
  return comparison;
}

}  // namespace jitlens::analysis
