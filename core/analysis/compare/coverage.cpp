#include "core/analysis/compare/coverage.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/compare/identity.h"
#include "core/base/hash.h"

namespace jitlens::analysis {
namespace {

/// Each with its own script, and with those of what it inlined, where its deopts may lie.
HashSet<std::tuple<FunctionId, ScriptId>> warm_ids(const Recording& recording) {
  HashSet<std::tuple<FunctionId, ScriptId>> warm;
  const auto add = [&](FunctionId id, FunctionId in_file_of) {
    if (id && in_file_of && recording.functions[id].owner != Owner::Runtime)
      warm.emplace(id, recording.functions[in_file_of].location.shown().script);
  };
  for (const FunctionId id : recording.functions.ids()) {
    if (recording.functions[id].total_ticks > 0 || recording.functions[id].worst_site) add(id, id);
  }
  for (const Compilation& code : recording.compilations) {
    if (!is_optimised(code.tier)) continue;
    add(code.function, code.function);
    for (const CallId id : calls_of(code)) {
      const Call& call = recording.calls[id];
      if (call.outcome != Outcome::Inlined) continue;
      add(call.callee, call.callee);
      add(code.function, call.callee);
    }
  }
  for (const Finding& finding : recording.findings) add(finding.function, finding.function);
  return warm;
}

/// Without the top level, which runs even in a program that fails on its first line.
HashSet<std::string> warm_names(const Recordings& recordings) {
  HashSet<std::string> names;
  for (const auto& recording : recordings) {
    for (const auto& [function, script] : warm_ids(*recording))
      names.insert(stable_identifier(recording->functions[function].name));
  }
  names.erase(std::string(kTopLevelName));
  return names;
}

}  // namespace

std::string flaw_of(const Recording& recording) {
  const int status = recording.ending.exit_status.value_or(0);
  switch (recording.ending.kind) {
    case RunEnding::Kind::Failed:
      if (status == 0) return "the program failed, although the command that started it exited with 0";
      return fmt::format("the program failed with exit status {}", status);
    case RunEnding::Kind::Killed:
      return fmt::format("the program was killed by a signal (exit status {})", status);
    case RunEnding::Kind::Unfinished:
      return "the program still runs, or its recording was killed";
    default:
      return recording.complete ? "" : "a log is cut short";
  }
}

bool may_have_ended_early(const Recording& recording) {
  return recording.lacks_closing_record && recording.ending.kind == RunEnding::Kind::Unknown;
}

std::string flaw_of_later(const Recording& earlier, const Recording& later) {
  const std::string flaw = flaw_of(later);
  return flaw.empty() && may_have_ended_early(later) && !earlier.lacks_closing_record ? std::string(kEndsEarly) : flaw;
}

WarmFunctions warm_functions(const Recording& recording) {
  WarmFunctions warm;
  for (const auto& [function, script] : warm_ids(recording))
    warm.emplace(stable_identifier(recording.functions[function].name), script_name(recording, {.script = script}));
  return warm;
}

bool ran_none_of(const Recordings& earlier, const Recordings& later) {
  const HashSet<std::string> ran = warm_names(later);
  const auto is_missed = [&](const Recordings& part) {
    const HashSet<std::string> known = warm_names(part);
    return !known.empty() && std::ranges::none_of(known, [&](const std::string& name) { return ran.contains(name); });
  };
  const auto is_missed_half = [&](const auto& half) { return !half->findings.empty() && is_missed({half}); };
  return is_missed(earlier) || (earlier.size() > 1 && std::ranges::any_of(earlier, is_missed_half));
}

}  // namespace jitlens::analysis
