#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/recording.h"

namespace jitlens::analysis {

/// Where a finding's cost is paid, in terms that survive an edit.
struct Spot {
  std::string script;
  std::string function;                ///< A stable_identifier.
  std::optional<std::string> subject;  ///< Likewise. None, which fits any, in a baseline that leaves it out.
};

/// What tells a finding from the others.
struct FindingIdentity {
  std::string kind;
  /// The costliest first. Which one that is can change between runs of one program, so any of them may match.
  std::vector<Spot> spots;
};

/// In the order of Recording::findings.
std::vector<FindingIdentity> finding_identities(const Recording& recording);

struct FindingChanges {
  std::vector<FindingId> fixed;  ///< Of the earlier run.
  std::vector<FindingId> added;  ///< Of the later one.
};

/// `before_scripts` may name more files than the findings do, which helps to tell files of one name apart.
FindingChanges match_findings(std::vector<FindingIdentity> before, std::vector<std::string_view> before_scripts,
                              const Recording& after);

}  // namespace jitlens::analysis
