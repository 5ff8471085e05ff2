#include "core/catalogue/hotspot_traps.h"

#include <algorithm>
#include <span>

namespace jitlens::catalogue {
namespace {

constexpr Explanation kTrapReasons[] = {
    {"none", "The trap gave no reason.", "", true},
    {"many", "Traps of several kinds have fired at this instruction.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"null_check", "A reference that had never been null here was null.",
     "If null is a normal value here, test for it rather than catching the exception."},
    {"null_assert", "A value that had always been null, because its class was not loaded, was not null.", "", true},
    {"range_check", "An array index was out of bounds, or a check that C2 had moved or merged failed.",
     "If the index is often out of range, test it rather than catching the exception."},
    {"class_check", "An object was of another class than the only one seen here before.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"array_check", "An array was of another class than expected when an element was stored in it.",
     "Give the array the element type that it is declared with."},
    {"intrinsic", "An intrinsic met arguments that its fast code does not handle, such as an overflow.",
     "Keep such arguments off the hot path."},
    {"bimorphic", "A call that had seen two receiver classes met a third.",
     "Keep the call to two classes, or it will no longer be inlined."},
    {"profile_predicate",
     "A check that C2 had moved out of a loop on the profile's evidence failed. The loop is compiled again"
     " without that.",
     "", true},
    {"auto_vectorization_check",
     "A check before a vectorised loop failed, on alignment or overlap. The loop is compiled again with a "
     "fallback.",
     "", true},
    {"unloaded", "The code reached a class or constant that was not loaded when it was compiled.", "", true},
    {"uninitialized", "The code reached a class that was not initialised when it was compiled.",
     "Nothing if it happens once. If it repeats, move hot code out of static initialisers.", true},
    {"initialized", "A class has finished initialising, so code that checks for that can be replaced.", "", true},
    {"unreached", "The code reached a path that had never run.", "", true},
    {"unhandled", "The code met a case that the compiler leaves to the interpreter.",
     "If it repeats, move the instruction at this line out of the hot method."},
    {"constraint", "Something that the compiler had assumed no longer holds.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"div0_check", "A divisor was zero.", "Test for zero rather than catching the exception."},
    {"age", "The code was old enough for the VM to check whether it is still used.", "", true},
    {"tenured", "The code had been in use long enough to be compiled again without its age counter.", "", true},
    {"predicate",
     "A null or range check that C2 had moved out of a loop failed. The loop is compiled again with the "
     "check inside.",
     "Nothing if it happens once. A loop whose bounds are those of its array needs no check.", true},
    {"loop_limit_check",
     "A loop's limit was so large that its counter could overflow. The loop is compiled again in a slower "
     "form.",
     "Use `<` rather than `<=` or `!=` in the loop's condition.", true},
    {"short_running_long_loop", "A loop with a `long` counter ran longer than the profile had shown.", "", true},
    {"speculate_class_check", "An object was of another class than a profile elsewhere had suggested.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"speculate_null_check", "A reference was null, although a profile elsewhere had never seen null.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"speculate_null_assert", "A reference was not null, although a profile elsewhere had seen only null.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"rtm_state_change", "The VM changed its mind about using hardware transactions for this method's locks.", "",
     true},
    {"unstable_if",
     "A branch was taken for the first time. C2 leaves out paths that have never run, and now compiles "
     "this one in.",
     "", true},
    {"unstable_fused_if", "One of two comparisons that C2 had merged into one took its rare path for the first time.",
     "", true},
    {"receiver_constraint", "The receiver of an interface call did not implement the interface that C2 had assumed.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"not_compiled_exception_handler",
     "An exception reached a handler that had never run, and so had not been compiled.", "", true},
    {"aliasing", "Two references that a JVMCI compiler took to be different objects were the same.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"transfer_to_interpreter", "The code asked to go on in the interpreter, as Truffle languages do on a slow path.",
     "Nothing if it happens once. If it repeats, let warm-up see the same cases as the real work."},
    {"unresolved",
     "A JVMCI compiler's code reached a class, field or method that was not resolved when it was compiled.", "", true},
    {"jsr_mismatch", "A JVMCI compiler's code met `jsr` subroutines that are not properly nested.",
     "Recompile the class with a current compiler."},
};

constexpr Explanation kTrapActions[] = {
    {"none", "The code stays in use; only this call goes on in the interpreter.", ""},
    {"maybe_recompile", "The code stays in use, unless this trap fires a few more times.", ""},
    {"reinterpret", "The code is thrown away. The method is profiled again before it is recompiled.", ""},
    {"make_not_entrant", "The code is thrown away, and the method is recompiled soon.", ""},
    {"make_not_compilable", "The code is thrown away, and C2 will not compile the method again.", ""},
};

constexpr Explanation kCompileFailures[] = {
    {"stale task", "The method had gone cold while it waited in the queue.", "", true},
    {"concurrent class loading", "A class that was loaded meanwhile broke an assumption. The VM tries again.", "",
     true},
    {"invalid non-klass dependency", "A call site's target changed meanwhile. The VM tries again.", "", true},
    {"call site target change", "A call site's target changed meanwhile. The VM tries again.", "", true},
    {"Jvmti state change", "An agent or debugger changed what the VM must report. The VM tries again.", "", true},
    {"redefined method", "An agent replaced the method meanwhile.", "", true},
    {"retry", "C2 started again with one optimisation switched off.", "", true},
    {"out of nodes", "The method, with all that was inlined into it, is too large for C2's graph.",
     "Split the method into smaller ones."},
    {"too many nodes", "The method, with all that was inlined into it, is too large for C2's graph.",
     "Split the method into smaller ones."},
    {"out of virtual registers", "The method has more values than C1 can number.",
     "Split the method into smaller ones."},
    {"hit memory limit", "Compiling the method took more memory than `CompileCommand=MemLimit` allows.",
     "Split the method into smaller ones."},
    {"failed spill-split-recycle", "C2's register allocator did not reach a result.",
     "Split the method into smaller ones."},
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

const Explanation* first_explanation(std::span<const Explanation> all, const auto& matches) {
  const auto known = std::ranges::find_if(all, matches, &Explanation::term);
  return known == all.end() ? nullptr : &*known;
}

}  // namespace

const Explanation* trap_reason(std::string_view reason) {
  reason = reason.substr(0, reason.find("_or_"));
  return first_explanation(kTrapReasons, [&](std::string_view term) { return term == reason; });
}

const Explanation* trap_action(std::string_view action) {
  return first_explanation(kTrapActions, [&](std::string_view term) { return term == action; });
}

const Explanation* compile_failure(std::string_view message) {
  return first_explanation(kCompileFailures, [&](std::string_view term) { return message.starts_with(term); });
}

}  // namespace jitlens::catalogue
