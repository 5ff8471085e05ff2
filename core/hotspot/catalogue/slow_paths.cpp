#include "core/hotspot/catalogue/slow_paths.h"

#include <algorithm>
#include <vector>

#include "core/analysis/lines/common_paths.h"
#include "core/base/text.h"
#include "core/hotspot/analysis/call_facts.h"
#include "core/hotspot/model/jvm_names.h"
#include "core/hotspot/model/jvm_tables.h"
#include "core/model/recording.h"

namespace jitlens::catalogue {
namespace {

/// The method that samples show under the frame's call. Empty where a log tells of the call, and tells more.
std::string callee_without_log(const Recording& recording, StackId frame) {
  if (jvm::has_log(recording)) return {};
  const auto& stacks = recording.profile.stacks;
  const auto callee =
      std::ranges::find_if(stacks, [&](const StackNode& node) { return node.parent == frame && node.function; });
  return callee != stacks.end() ? std::string(jvm::method_of(recording.functions[callee->function].name)) : "";
}

bool runs_in_initializer(const Recording& recording, StackId frame) {
  for (; frame; frame = recording.profile.stacks[frame].parent) {
    const FunctionId function = recording.profile.stacks[frame].function;
    if (function && recording.functions[function].name.ends_with("::<clinit>")) return true;
  }
  return false;
}

// A constant handle has the same frames, whether it is inlined or has not been compiled yet. The inline trees tell.
bool calls_variable_handle(const Recording& recording, StackId frame) {
  const auto is_such_call = [&](CallId id) {
    const Call& call = recording.calls[id];
    if (!contains(call.reason, "not constant") || !is_optimised(recording.compilations[call.compilation].tier))
      return false;
    const CallId own = analysis::editable_call(recording, id);
    return own && jvm::caller_of(recording, own) == recording.profile.stacks[frame].function;
  };
  return recording.calls.empty() || std::ranges::any_of(recording.calls.ids(), is_such_call);
}

constexpr SlowPath kTriedFirst[] = {
    // Loading and linking happen once, whatever they call.
    {.frames = "java.lang.ClassLoader::loadClass|java.lang.invoke.MethodHandleNatives::link*|*::<clinit>|"
               "sun.launcher.*|com.sun.tools.javac.launcher.*",
     .is_plain_work = true,
     .is_loading = true},
    {.kind = "exact_overflow",
     .cost = CostKind::Exceptions,
     .frames = "java.lang.Throwable::fillInStackTrace|java.lang.Throwable::<init>|(throw)|*xception_handler*|"
               "*handle_exception*|*rethrow*|*xceptionBlob*|*unwind_exception*|*orward*xception*|"
               "*Deoptimization*|*uncommon_trap*|*UncommonTrap*|*vframe*|*DeoptimizationBlob*",
     .source = R"re(\b(\w+Exact)\()re",
     .title = "`{1}` overflows often",
     .cause = "Its fast code only covers the case without overflow. Each overflow leaves compiled code and throws an "
              "exception, which costs as much as thousands of calls.",
     .advice = "Test for the overflow yourself, for example by working in `long` and comparing, and keep `{1}` for "
               "where overflow is an error."},
    {.kind = "exceptions",
     .cost = CostKind::Exceptions,
     .frames = "java.lang.Throwable::fillInStackTrace|java.lang.Throwable::<init>|(throw)|*xception_handler*|"
               "*handle_exception*|*rethrow*|*xceptionBlob*|*unwind_exception*|*orward*xception*",
     .under = "java.lang.*::parse*|java.lang.*::valueOf|java.time.*::parse|java.text.*::parse",
     .title = "`{call}` fails often",
     .cause = "It reports bad input with an exception, and each one records the whole stack and unwinds it.",
     .advice = "Check the text before parsing it, for example that it has only digits, and leave the exception for "
               "what is really unexpected."},
    {.kind = "exceptions",
     .cost = CostKind::Exceptions,
     .frames = "java.lang.Throwable::fillInStackTrace|java.lang.Throwable::<init>|(throw)|*xception_handler*|"
               "*handle_exception*|*rethrow*|*xceptionBlob*|*unwind_exception*|*orward*xception*",
     .title = "`{function}` makes or throws many exceptions",
     .cause = "Each new exception records the whole stack, and each throw out of compiled code has the VM search for "
              "the handler.",
     .advice = "Return a value, such as `null`, `-1` or an `Optional`, for an outcome that is expected. If it must be "
               "thrown, pass `writableStackTrace = false` to the constructor of `RuntimeException`."},
    {.kind = "stack_trace",
     .cost = CostKind::Exceptions,
     .frames = "java.lang.Thread::getStackTrace|java.lang.Throwable::getStackTrace|java.lang.StackWalker::*",
     .title = "`{call}` walks the stack each time",
     .cause = "The VM takes every frame apart and makes objects for it.",
     .advice = "Pass the caller's name as an argument, or take the trace only when it is really shown."},
    {.kind = "work_in_initializer",
     .cost = CostKind::Dispatch,
     .frames = "*resolve_static_call*|*handle_wrong_method*|*wrong_method_stub*|*LinkResolver::*|InterpreterRuntime::"
               "resolve*",
     .holds = runs_in_initializer,
     .title = "`{function}` runs while its class is being initialised",
     .cause = "Until a static initialiser has ended, the VM checks and resolves each use of its class's static methods "
              "and fields anew, and code that has them cannot be optimised.",
     .advice = "Move the methods that do the work into another class, or do the work after the initialiser.",
     .least_share = 0.2},
    // The traps in the log tell why.
    {.cost = CostKind::Unoptimised,
     .frames = "*Deoptimization*|*uncommon_trap*|*UncommonTrap*|*vframe*|*DeoptimizationBlob*"},
    {.kind = "explicit_gc",
     .cost = CostKind::GarbageCollection,
     .frames = "java.lang.Runtime::gc",
     .title = "`{function}` asks for a full collection",
     .cause = "Each call stops the program and collects the whole heap.",
     .advice = "Remove the call of `System.gc()`."},
    {.kind = "thread_per_task",
     .frames = "java.lang.Thread::start0|java.lang.Thread::<init>",
     .title = "`{function}` starts many threads",
     .cause = "Each thread needs a stack and several calls of the operating system.",
     .advice = "Give the tasks to one `ExecutorService` that is kept, or use virtual threads.",
     .least_share = 0.1},
};

constexpr SlowPath kTriedLast[] = {
    {.kind = "big_numbers",
     .frames = "^java.math.BigDecimal::*|java.math.BigInteger::*",
     .title = "`{function}` computes with `{call}`",
     .cause = "Each result is a new object and is worked out digit by digit. Dividing, rounding and converting from a "
              "`double` or a text cost the most.",
     .advice = "If the values fit, count in a `long`, such as cents for money. Otherwise make constants once, and "
               "round once at the end.",
     .least_share = 0.3},
    {.kind = "shared_random",
     .cost = CostKind::Locks,
     .frames = "java.util.concurrent.atomic.AtomicLong::*",
     .under = "java.util.Random::next",
     .title = "`{call}` updates its seed atomically",
     .cause = "A `Random`, also the one behind `Math.random()`, can be shared by threads, so each number costs an "
              "atomic update, and more when threads collide.",
     .advice = "Use `ThreadLocalRandom.current()`, or a `SplittableRandom` for each thread.",
     .least_share = 0.2},
    {.kind = "atomic_updates",
     .cost = CostKind::Locks,
     .frames = "^java.util.concurrent.atomic.Atomic*::*AndGet|java.util.concurrent.atomic.Atomic*::getAnd*|"
               "java.util.concurrent.atomic.Atomic*::compareAndSet",
     .title = "`{call}` updates shared memory each time",
     .cause = "An atomic update costs as much as dozens of plain ones, and far more when threads take turns at the "
              "same variable.",
     .advice = "Add up in a local variable and publish the sum once, or use a `LongAdder`.",
     .least_share = 0.25},
    {.kind = "locking",
     .cost = CostKind::Locks,
     .frames = "^java.lang.StringBuffer::*|java.util.Vector::*|java.util.Stack::*|java.util.Hashtable::*|"
               "java.util.Collections$Synchronized*",
     .title = "`{call}` takes a lock for each call",
     .cause = "All methods of this class are synchronized, whether or not another thread uses the object.",
     .advice = "For one thread, use `StringBuilder`, `ArrayList`, `ArrayDeque` or `HashMap`. For several, use a "
               "`ConcurrentHashMap`.",
     .least_share = 0.2},
    {.kind = "locking",
     .cost = CostKind::Locks,
     .frames = "(monitor)|*ObjectMonitor*|*ObjectSynchronizer*|*LightweightSynchronizer*|*monitorenter*|"
               "*monitorexit*|*complete_monitor*|SpinPause|java.util.concurrent.locks.*",
     .title = "`{function}` spends its time on a lock",
     .cause = "Taking a lock costs an atomic update, and a thread that finds it taken spins and then sleeps. The time "
              "asleep comes on top of this share.",
     .advice = "Take the lock once for a batch of work, give each thread its own data and merge at the end, or use a "
               "class of `java.util.concurrent`.",
     .least_share = 0.15},
    {.kind = "reflective_call",
     .frames = "java.lang.reflect.Method::invoke|java.lang.reflect.Field::get*|java.lang.reflect.Field::set*|"
               "java.lang.reflect.Constructor::newInstance*",
     .title = "`{function}` works through reflection",
     .cause = "`{call}` checks access, boxes the values and hides its target from C2.",
     .advice = "Call through an interface or a lambda, or through a `MethodHandle` in a `static final` field.",
     .least_share = 0.15},
    {.kind = "handle_not_constant",
     .cost = CostKind::Dispatch,
     .frames = "java.lang.invoke.*::invoke*_MT",
     .source = R"re((\w+)\.invoke(?:Exact)?\()re",
     .holds = calls_variable_handle,
     .title = "`{1}` is not a constant to C2",
     .cause = "C2 inlines through a handle only if it is in a `static final` field. Any other is checked and called "
              "indirectly each time.",
     .advice = "Declare it `static final MethodHandle {1}`, and set it in a static initialiser.",
     .declaration = R"re(\bMethodHandle\s+{1}\s*[=;])re",
     .least_share = 0.15},
    {.kind = "handle_not_constant",
     .cost = CostKind::Dispatch,
     .frames = "java.lang.invoke.*::invoke*_MT",
     .holds = calls_variable_handle,
     .title = "A method handle in `{function}` is not a constant to C2",
     .cause = "C2 inlines through a handle only if it is in a `static final` field. Any other is checked and called "
              "indirectly each time.",
     .advice = "Keep the handle in a `static final` field.",
     .least_share = 0.15},
    {.kind = "type_checks",
     .cost = CostKind::Dispatch,
     .frames = "^(type test)|*partial_subtype*|*secondary_super*",
     .title = "`{function}` spends its time testing types",
     .cause = "A test for a class is one comparison, but a test for an interface searches a list, and before JDK 23 "
              "also writes to a cache that all threads share.",
     .advice = "Call a method of the object instead of a chain of `instanceof`, or test for classes, or switch on a "
               "tag field.",
     .least_share = 0.4},
    {.kind = "megamorphic_call",
     .cost = CostKind::Dispatch,
     .frames = "^*table stub*",
     .blames = callee_without_log,
     .title = "Megamorphic call to `{blamed}`",
     .cause = "The call sees more than two receiver classes, so the JVM looks the target up in a table each time and "
              "inlines none of them. Without a log of compilations, the classes are not known.",
     .advice = "Let the call see at most two classes: keep each class in a collection of its own, test for the "
               "commonest with `instanceof` first, or put what differs into a field of one class."},
    // These only tell the kind of cost. The inline trees tell why a call is dispatched.
    {.cost = CostKind::Dispatch, .frames = "*table stub*|(dispatch)|*resolve_*_call*|I2C/C2I*|*2i adapter*"},
    {.cost = CostKind::Dispatch, .frames = "^*$$Lambda*"},
    {.cost = CostKind::Allocation,
     .frames = "^(new)|*new_instance*|*new_array*|*multianewarray*|*MemAllocator*|*_new_*"},
    // What programs are made of, and what takes about the same short time for each element.
    {.frames = "^java.util.*Map::*|java.util.*Set::*|java.util.*List::*|java.util.*Deque::*|java.util.*Queue::*|"
               "java.util.*$*Itr::*|java.util.*Iterator::*|java.util.*$Node::*|java.util.*$Entry::*|"
               "java.util.*Map$*|java.util.ImmutableCollections*|java.util.Collections$Unmod*|"
               "java.util.Arrays::binarySearch|java.util.*Random::*|java.util.stream.*|java.util.zip.*|"
               "java.lang.StringBuilder::*|java.lang.String::charAt|java.lang.String::indexOf|java.lang.Math::*|"
               "java.lang.Thread::*|java.lang.Iterable::forEach|java.security.MessageDigest::*|"
               "jdk.internal.misc.Unsafe::*|sun.misc.Unsafe::*|java.lang.invoke.*::linkToTargetMethod",
     .is_plain_work = true},
    // Within one array, it may be a list that is shifted for each element.
    {.frames = "*arraycopy*", .source = R"re(arraycopy\(\s*([\w.]+)\s*,[^,]*,(?!\s*\1\s*,))re", .is_plain_work = true},
    {.frames = "^java.util.Objects::*|java.util.Optional*|java.util.Arrays::fill|java.util.Arrays::equals|"
               "java.util.Arrays::hashCode|java.util.concurrent.atomic.*|java.lang.Object::*|"
               "java.lang.String::length|java.lang.String::isEmpty|java.lang.String::equals|"
               "java.lang.String::hashCode|java.lang.String::compareTo|java.lang.String::startsWith|"
               "java.lang.String::<init>|java.lang.Integer::*|java.lang.Long::*|java.lang.Double::*|"
               "java.lang.Float::*|java.lang.Character::*|java.lang.Boolean::*|java.lang.Enum::*|"
               "java.lang.Record::*|java.lang.System::*|java.lang.invoke.*|java.nio.*Buffer*|java.io.Buffered*|"
               "java.io.Data*Stream::*|java.io.ByteArray*|*arraycopy*|*_fill*",
     .is_plain_work = true,
     .is_plain_in_moderation = true},
};

}  // namespace

std::span<const SlowPath> java_slow_paths() {
  static const std::vector<SlowPath> all = [] {
    const std::vector<SlowPath> common = common_slow_paths();
    std::vector<SlowPath> paths;
    for (const auto table : {std::span<const SlowPath>(kTriedFirst), std::span(common), own_code_paths(),
                             repeated_work_paths(), collection_paths(), std::span<const SlowPath>(kTriedLast)})
      paths.insert(paths.end(), table.begin(), table.end());
    return paths;
  }();
  return all;
}

}  // namespace jitlens::catalogue
