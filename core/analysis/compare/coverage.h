#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/model/recording.h"

// How much of a program a run has shown. A fault that a run had no chance to show is not thereby gone.
namespace jitlens::analysis {

/// Why the run cannot stand for a whole one, as a clause: "the program failed with exit status 1". Empty if it can.
std::string flaw_of(const Recording& recording);

inline constexpr std::string_view kEndsEarly =
    "a log lacks its closing record, as after a crash, a kill, a cut or process.exit()";
/// Whether that is so, and nothing else tells how the program ended.
bool may_have_ended_early(const Recording& recording);
/// The flaw of the later of two runs. If the earlier one too lacks its closing record, that is how the program ends.
std::string flaw_of_later(const Recording& earlier, const Recording& later);

/// From a function's stable_identifier to a script in which a finding about it can lie.
using WarmFunctions = std::multimap<std::string, std::string_view, std::less<>>;

/// Those of the program and its dependencies that ran often enough to show a fault: they were sampled, optimised or
/// inlined into optimised code, or gathered feedback.
WarmFunctions warm_functions(const Recording& recording);

/// Whether `later` ran none of the functions that were warm in `earlier`, or in one of its runtimes that had
/// findings. False if there were none.
bool ran_none_of(const Recordings& earlier, const Recordings& later);

}  // namespace jitlens::analysis
