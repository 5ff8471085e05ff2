#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/hash.h"
#include "core/model/recording.h"

// Which findings of one run are also known from elsewhere: from another run, or from a baseline. One cause is one
// finding, however many functions suffer from it, so findings are compared function by function.
namespace jitlens::analysis {

/// What one function has to do with a finding, in terms that survive an edit.
struct FindingPart {
  std::string script;
  std::string function;  ///< A stable_identifier, as are the subjects.
  /// The property, callee or reason, once for each place. None, which fits any, in a baseline that leaves it out.
  std::vector<std::string> subjects;
  // These two are known only of a run.
  FunctionId id;
  double weight = 0;  ///< Its part of the finding's cost, from 0 to 1.
};

/// What tells a finding from the others.
struct FindingIdentity {
  std::string kind;
  std::vector<FindingPart> parts;        ///< That of the finding's own function first.
  bool has_only_costliest_part = false;  ///< As in a baseline of version 1.
  std::string runtime;                   ///< Its key, where a baseline has it.
};

FindingIdentity identity_of(const Recording& recording, const Finding& finding);

/// Findings from elsewhere, to hold one run against. The run must outlive it.
class KnownFindings {
 public:
  /// `scripts` may name more files than the findings do, which helps to tell files of one name apart.
  KnownFindings(std::vector<FindingIdentity> known, std::vector<std::string_view> scripts, const Recording& run);
  KnownFindings(const Recording& other, const Recording& run);

  /// A finding of the run that is not among the known ones, or not in full.
  struct Novelty {
    FindingId finding;
    /// The costliest function that suffers from a known finding and did not before. None if all of it is new.
    FunctionId joined;
    /// Of what is new alone.
    double cost = 0;
    Severity severity = Severity::Low;
  };
  /// By rising id.
  std::vector<Novelty> novelties() const;

  /// For each known finding, whether any of its functions ran often enough in the run to show a fault.
  std::vector<bool> ran() const;

 private:
  bool is_same_file(const FindingPart& known, std::string_view script) const;
  std::vector<std::vector<bool>> known_parts(const std::vector<FindingIdentity>& findings) const;

  std::vector<FindingIdentity> known_;  // With the run's names for their scripts.
  HashSet<std::string> gone_scripts_;
  const Recording& run_;
};

}  // namespace jitlens::analysis
