#include "core/analysis/compare/finding_match.h"

#include <algorithm>
#include <set>

#include "core/analysis/compare/identity.h"
#include "core/analysis/compare/pairing.h"
#include "core/analysis/hotspot/call_facts.h"
#include "core/model/jvm_tables.h"

namespace jitlens::analysis {
namespace {

Spot spot_at(const Recording& recording, FunctionId function, const Location& location, std::string_view subject) {
  return {.script = std::string(script_name(recording, location.shown())),
          .function = function ? stable_identifier(recording.functions[function].name) : "",
          .subject = stable_identifier(subject)};
}

void add_evidence_spots(const Recording& recording, const Finding& finding, std::vector<Spot>& spots) {
  for (const Place& place : finding.evidence) {
    if (const auto* const site_id = std::get_if<SiteId>(&place)) {
      const Site& site = recording.sites[*site_id];
      for (const std::string_view subject : subjects_of(recording, site)) {
        spots.push_back(spot_at(recording, site.function, site.location, subject));
      }
    } else if (const auto* const call = std::get_if<CallId>(&place); call != nullptr && recording.jvm) {
      const CallId shown = editable_call(recording, *call);
      if (!shown) continue;
      spots.push_back(spot_at(recording, jvm::caller_of(recording, shown), {.logged = recording.calls[shown].position},
                              recording.functions[recording.calls[*call].callee].name));
    } else if (const auto* const deopt_id = std::get_if<DeoptId>(&place)) {
      const Deopt& deopt = recording.deopts[*deopt_id];
      spots.push_back(spot_at(recording, finding.function, deopt.frame.location, deopt.reason));
    }
  }
}

/// Gives the spots the script names of `after`. Returns the names that it has no counterpart for.
std::set<std::string> move_to_checkout(std::vector<FindingIdentity>& findings, std::vector<std::string_view> scripts,
                                       const Recording& after) {
  std::set<std::string> named;
  for (const FindingIdentity& finding : findings) {
    for (const Spot& spot : finding.spots) named.insert(spot.script);
  }
  scripts.insert(scripts.end(), named.begin(), named.end());
  const auto counterparts = match_scripts(scripts, script_names(after));
  std::set<std::string> gone;
  for (FindingIdentity& finding : findings) {
    for (Spot& spot : finding.spots) {
      if (const auto found = counterparts.find(spot.script); found != counterparts.end()) {
        spot.script = found->second;
      } else {
        gone.insert(spot.script);
      }
    }
  }
  return gone;
}

std::vector<FindingId> finding_ids(const std::vector<std::size_t>& indexes) {
  std::vector<FindingId> ids;
  ids.reserve(indexes.size());
  for (const std::size_t index : indexes) ids.emplace_back(index);
  return ids;
}

}  // namespace

std::vector<FindingIdentity> finding_identities(const Recording& recording) {
  std::vector<FindingIdentity> identities;
  identities.reserve(recording.findings.size());
  for (const Finding& finding : recording.findings) {
    identities.push_back({.kind = std::string(finding.kind),
                          .spots = {spot_at(recording, finding.function, finding.location, finding.subject)}});
    add_evidence_spots(recording, finding, identities.back().spots);
  }
  return identities;
}

FindingChanges match_findings(std::vector<FindingIdentity> before, std::vector<std::string_view> before_scripts,
                              const Recording& after) {
  const std::set<std::string> gone_scripts = move_to_checkout(before, std::move(before_scripts), after);
  const std::vector<FindingIdentity> now = finding_identities(after);
  Pairing pairing(before.size(), now.size());
  pairing.by_key([&](Side side, std::size_t index) {
    const FindingIdentity& finding = (side == Side::Before ? before : now)[index];
    const Spot& spot = finding.spots.front();
    return std::tuple(finding.kind, spot.script, spot.function, spot.subject);
  });

  // A file that is gone was renamed, as a bundle is by each build, so the function may now be in any other.
  const auto same_spot = [&](const Spot& old_spot, const Spot& new_spot) {
    return old_spot.function == new_spot.function && (!old_spot.subject || old_spot.subject == new_spot.subject) &&
           (old_spot.script == new_spot.script || gone_scripts.contains(old_spot.script));
  };
  pairing.by_test([&](std::size_t old_index, std::size_t new_index) {
    const std::vector<Spot>& old_spots = before[old_index].spots;
    return before[old_index].kind == now[new_index].kind &&
           std::ranges::find_first_of(old_spots, now[new_index].spots, same_spot) != old_spots.end();
  });
  return {.fixed = finding_ids(pairing.unpaired(Side::Before)), .added = finding_ids(pairing.unpaired(Side::After))};
}

}  // namespace jitlens::analysis
