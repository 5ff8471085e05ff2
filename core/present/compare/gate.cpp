#include "core/present/compare/gate.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/analysis/compare/baseline.h"
#include "core/analysis/cost.h"
#include "core/base/mapped.h"
#include "core/base/wording.h"
#include "core/present/compare/listed_findings.h"
#include "core/present/findings/list.h"
#include "core/present/findings/reach.h"

namespace jitlens::present {

std::vector<FindingId> GateVerdict::failing_ids() const {
  return mapped(failing, &analysis::KnownFindings::Novelty::finding);
}

std::string GateVerdict::text(bool has_baseline) const {
  std::string text =
      fmt::format("{} of severity {}{}", counted(failing.size(), has_baseline ? "new finding" : "finding"),
                  key_of(threshold), threshold == Severity::High ? "" : " or higher");
  if (milder > 0) text += fmt::format(", {} below that", milder);
  if (by_chance > 0)
    text += fmt::format(", {} on too few ticks to be sure (--severity low fails on those too)", by_chance);
  if (from_runner > 0) text += fmt::format(", {} caused by the test runner", from_runner);
  if (has_baseline) text += fmt::format(", {} in the baseline", accepted);
  return text + '.';
}

Result<GateVerdict> judge(const std::shared_ptr<const Recording>& recording, const GateRules& rules) {
  const std::string& name = recording->inputs.front().name;
  if (!listed_findings(*recording, rules.scope)) {
    return fail(
        "{} has nothing to draw findings from, so the check would always pass. Check a folder made by jitlens record.",
        name);
  }
  // Findings that cannot be ranked are all low, and must not pass for that reason alone.
  GateVerdict verdict{
      .recording = recording,
      .threshold = rules.severity.value_or(ranking_caveat(*recording).empty() ? Severity::Medium : Severity::Low)};
  const bool wants_certainty = rules.baseline && rules.severity != Severity::Low;
  const std::vector<FindingId> in_scope = findings_in(*recording, rules.scope);
  verdict.accepted = in_scope.size();
  const analysis::KnownFindings known(rules.baseline.value_or(std::vector<analysis::FindingIdentity>()), {},
                                      *recording);
  for (const analysis::KnownFindings::Novelty& novelty : known.novelties()) {
    if (!std::ranges::binary_search(in_scope, novelty.finding)) continue;
    --verdict.accepted;
    if (recording->findings[novelty.finding].is_the_runners) {
      ++verdict.from_runner;
    } else if (novelty.severity < verdict.threshold && novelty.joined) {
      ++verdict.accepted;
    } else if (novelty.severity < verdict.threshold) {
      ++verdict.milder;
    } else if (wants_certainty && analysis::may_be_new_by_chance(*recording, novelty.cost)) {
      ++verdict.by_chance;
    } else {
      verdict.failing.push_back(novelty);
    }
  }
  if (verdict.failing.empty() && lacks_caches(*recording))
    return fail(
        "{} has no inline caches, so most faults would pass unseen. Record with --log-ic, or with jitlens record.",
        name);
  if (verdict.failing.empty() && recording->range && !analysis::CostScale(recording->profile).can_rank())
    return fail("That range of {} has too few samples to show a fault. Choose a longer one.", name);
  return verdict;
}

NotRun findings_not_run(const std::vector<analysis::FindingIdentity>& baseline, const Recordings& recordings) {
  std::vector<bool> ran(baseline.size());
  for (const auto& recording : recordings) {
    const std::vector<bool> ran_here = analysis::KnownFindings(baseline, {}, *recording).ran();
    for (std::size_t index = 0; index < ran.size(); ++index) ran[index] = ran[index] || ran_here[index];
  }
  std::map<std::string_view, bool> runtime_ran;
  for (std::size_t index = 0; index < ran.size(); ++index) runtime_ran[baseline[index].runtime] |= ran[index];
  return {.count = static_cast<std::size_t>(std::ranges::count(ran, false)),
          .is_all_of_a_runtime = std::ranges::count(runtime_ran | std::views::values, false) > 0};
}

}  // namespace jitlens::present
