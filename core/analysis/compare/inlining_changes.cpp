#include "core/analysis/compare/inlining_changes.h"

#include <map>
#include <ranges>
#include <set>

#include "core/analysis/compare/identity.h"

namespace jitlens::analysis {
namespace {

/// By the callee's stable_identifier. Decisions are kept for the function that makes the call, not for the one being
/// compiled, since which callers get compiled changes from run to run.
using Verdicts = std::map<std::string, InliningVerdict>;

/// The last code of the best tier that each function got in each run, for calls and for loops.
std::set<CompilationId> final_compilations(const Recording& recording) {
  std::map<std::tuple<RunId, FunctionId, bool>, CompilationId> last;
  for (const CompilationId id : recording.compilations.ids()) {
    const Compilation& code = recording.compilations[id];
    if (code.function && is_optimised(code.tier) && code.failure.empty() &&
        code.tier == recording.functions[code.function].tier) {
      last[{code.run, code.function, code.osr}] = id;
    }
  }
  const auto ids = last | std::views::values;
  return {ids.begin(), ids.end()};
}

/// Has an entry for each function that is part of optimised code, even if it calls nothing.
std::map<FunctionId, Verdicts> verdicts_by_caller(const Recording& recording) {
  std::map<FunctionId, Verdicts> callers;
  for (const CompilationId id : final_compilations(recording)) {
    const Compilation& code = recording.compilations[id];
    callers.try_emplace(code.function);
    for (const CallId call_id : calls_of(code)) {
      const Call& call = recording.calls[call_id];
      const FunctionId caller = call.parent ? recording.calls[call.parent].callee : code.function;
      if (!caller || !call.callee || call.outcome == Outcome::Unknown) continue;
      InliningVerdict& verdict = callers[caller][stable_identifier(recording.functions[call.callee].name)];
      const bool refused = call.outcome == Outcome::Refused;
      if (refused || !verdict.example) verdict.example = call_id;
      ++(refused ? verdict.refused : verdict.inlined);
      if (!refused) callers.try_emplace(call.callee);
    }
  }
  return callers;
}

}  // namespace

std::vector<InliningChange> inlining_changes(const Recording& before, const Recording& after,
                                             const Counterparts& counterparts) {
  const std::map<FunctionId, Verdicts> new_callers = verdicts_by_caller(after);
  std::vector<InliningChange> changes;
  for (const auto& [caller, old_verdicts] : verdicts_by_caller(before)) {
    const auto new_caller = new_callers.find(counterparts.function(caller));
    if (new_caller == new_callers.end()) continue;
    std::map<std::string_view, InliningChange> callees;
    for (const auto& [name, verdict] : old_verdicts) {
      callees[name] = {.callee = before.functions[before.calls[verdict.example].callee].name, .before = verdict};
    }
    for (const auto& [name, verdict] : new_caller->second) {
      callees[name].callee = after.functions[after.calls[verdict.example].callee].name;
      callees[name].after = verdict;
    }
    for (auto& [name, change] : callees) {
      // HotSpot logs each decision, so a call that it does not mention was not there to decide on.
      const bool decided_twice = before.runtime == Runtime::V8 || (change.before.example && change.after.example);
      if (!decided_twice || change.before.rank() == change.after.rank()) continue;
      change.caller = {caller, new_caller->first};
      changes.push_back(change);
    }
  }
  return changes;
}

}  // namespace jitlens::analysis
