#include "core/catalogue/hotspot_failures.h"

#include <algorithm>

namespace jitlens::catalogue {
namespace {

constexpr std::string_view kSplitTheMethod = "Split the method into smaller ones.";

constexpr Explanation kCompileFailures[] = {
    {"stale task", "The method had gone cold while it waited in the queue.", "", true},
    {"concurrent class loading", "A class that was loaded meanwhile broke an assumption. The VM tries again.", "",
     true},
    {"invalid non-klass dependency", "A call site's target changed meanwhile. The VM tries again.", "", true},
    {"call site target change", "A call site's target changed meanwhile. The VM tries again.", "", true},
    {"Jvmti state change", "An agent or debugger changed what the VM must report. The VM tries again.", "", true},
    {"redefined method", "An agent replaced the method meanwhile.", "", true},
    {"retry", "C2 started again with one optimisation switched off.", "", true},
    {"out of nodes", "The method, with all that was inlined into it, is too large for C2's graph.", kSplitTheMethod},
    {"too many nodes", "The method, with all that was inlined into it, is too large for C2's graph.", kSplitTheMethod},
    {"out of virtual registers", "The method has more values than C1 can number.", kSplitTheMethod},
    {"hit memory limit", "Compiling the method took more memory than `CompileCommand=MemLimit` allows.",
     kSplitTheMethod},
    {"failed spill-split-recycle", "C2's register allocator did not reach a result.", kSplitTheMethod},
    {"unsupported incoming calling sequence", "The method has more parameters than C2 can pass.",
     "Pass the values in an object or an array."},
    {"unsupported calling sequence", "The method makes a call with more arguments than C2 can pass.",
     "Pass the values in an object or an array."},
    {"not compilable (unbalanced monitors)", "The compiler cannot prove that the method releases its locks in order.",
     "Move the locked part into a plain method."},
    {"cannot parse method", "C2 cannot analyse the method's bytecode, as when its locks are not released in order.",
     "Move any locked part into a plain method. If a tool generated the bytecode, report it to that tool's"
     " makers."},
    {"OSR starts with non-empty stack",
     "The loop stands inside an expression, so compiled code cannot take it over while it runs.",
     "Move the loop into a method or a statement of its own."},
    {"stack not empty at OSR entry point",
     "The loop stands inside an expression, so compiled code cannot take it over while it runs.",
     "Move the loop into a method or a statement of its own."},
    {"excluded by Compile", "A `CompileCommand` option forbids compiling the method.", "", true},
    {"CodeCache is full", "There was no room for the code.", "Raise `-XX:ReservedCodeCacheSize`."},
    {"code cache is full", "There was no room for the code.", "Raise `-XX:ReservedCodeCacheSize`."},
    {"compilation is disabled", "The compilers had been stopped, usually for want of room for code.", "", true},
};

}  // namespace

const Explanation* compile_failure(std::string_view message) {
  const auto* const known =
      std::ranges::find_if(kCompileFailures, [&](const Explanation& one) { return message.starts_with(one.term); });
  return known == std::end(kCompileFailures) ? nullptr : known;
}

}  // namespace jitlens::catalogue
