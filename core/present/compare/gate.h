#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/compare/finding_match.h"
#include "core/base/result.h"
#include "core/present/scope.h"

// The verdict of `jitlens check`.
namespace jitlens::present {

struct GateRules {
  std::optional<std::vector<analysis::FindingIdentity>> baseline;
  std::optional<Severity> severity;  ///< The lowest that fails, if the user named one.
  Scope scope;
};

/// For the logs of one runtime.
struct GateVerdict {
  std::shared_ptr<const Recording> recording;
  Severity threshold = Severity::Medium;
  std::vector<analysis::KnownFindings::Novelty> failing;
  std::size_t milder = 0;
  std::size_t by_chance = 0;
  std::size_t accepted = 0;
  std::size_t from_runner = 0;

  std::vector<FindingId> failing_ids() const;
  /// "2 new findings of severity medium or higher, 1 in the baseline."
  std::string text(bool has_baseline) const;
};

/// Refuses an input that would pass only because it cannot show the faults.
Result<GateVerdict> judge(const std::shared_ptr<const Recording>& recording, const GateRules& rules);

/// The baseline's findings that have no function that ran in any of the recordings.
struct NotRun {
  std::size_t count = 0;
  bool is_all_of_a_runtime = false;
};
NotRun findings_not_run(const std::vector<analysis::FindingIdentity>& baseline, const Recordings& recordings);

}  // namespace jitlens::present
