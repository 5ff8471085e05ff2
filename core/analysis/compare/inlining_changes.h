#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/counterparts.h"

namespace jitlens::analysis {

/// What became of the calls in one run. They are kept for the function that makes them, not for the one being compiled,
/// since which callers get compiled changes from run to run. The recording must outlive it.
class InliningVerdicts {
 public:
  explicit InliningVerdicts(const Recording& recording);
  InliningVerdicts(const InliningVerdicts&) = delete;
  InliningVerdicts& operator=(const InliningVerdicts&) = delete;

  /// In no particular order.
  std::vector<InliningChange> changes_in(const InliningVerdicts& later, const Counterparts& counterparts) const;

 private:
  using ByCallee = std::map<std::string_view, InliningVerdict>;

  std::string_view callee_of(const InliningVerdict& verdict) const;

  const Recording& recording_;
  IdVector<FunctionId, std::string> names_;  // The stable_identifier of each callee, for the keys of a ByCallee.
  IdVector<FunctionId, std::optional<ByCallee>> by_caller_;  // For all of optimised code, even what calls nothing.
};

}  // namespace jitlens::analysis
