#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/base/hash.h"
#include "core/base/lazy.h"
#include "core/model/position.h"
#include "core/model/site.h"
#include "core/model/tier.h"

// What a Recording holds of HotSpot beyond the shared tables. This header has the rows, jvm_tables.h finds and adds
// them for the readers, and jvm_names.h takes the JVM's names apart.
namespace jitlens {

class ClassFile;

/// Stands where the VM gave up and did not say why.
inline constexpr std::string_view kNoReason = "no reason logged";

enum class JvmSource : std::uint8_t { Other, Xml, Text, Replay, FlightRecording, Attached };

struct JvmRun {
  JvmSource source = JvmSource::Other;
  std::string_view log_folder;        ///< On this machine. Empty for a pipe or pasted text.
  bool is_rerun = false;              ///< The VM was replaying a compilation.
  std::uint32_t code_cache_full = 0;  ///< How often compiling stopped for want of room.
  Time first_code_cache_full = kNoTime;
  Tier top_tier = Tier::C2;  ///< The compiler of level 4.
  // What a flight recording was set to hold.
  bool omits_quick_compilations = false;
  bool has_recorded_traps = false;

  // Only XML and samples tell these.
  std::uint64_t process = 0;
  std::int64_t start_ms = 0;   ///< Since 1970. The run's times count from here.
  int release = 0;             ///< 8, 17, 25.
  std::string_view version;    ///< "17.0.9+9"; "1.8.0_472-b08".
  std::string_view platform;   ///< "linux-amd64"
  std::string_view arguments;  ///< The VM's options.
  std::string_view command;    ///< The main class and its arguments.
  std::string_view java_home;
  std::string_view class_path;  ///< With the module path.
  std::string_view working_folder;
  /// When the JVM last wrote to the log. None for a copy, whose neighbours' times tell nothing either.
  std::optional<std::filesystem::file_time_type> last_written;
};

/// A class file from the class path, as opposed to one of the JDK's.
struct ProgramClass {
  std::shared_ptr<const ClassFile> file;
  std::filesystem::path container;  ///< The folder or jar that the program had it in.
  ScriptId script;
};

/// What is known of a class beyond its name.
struct JvmClass {
  std::shared_ptr<const ClassFile> file;     ///< Null if it was generated, or not found.
  Position position;                         ///< Its source. It has a line only for a lambda.
  std::string_view label;                    ///< What people call it, if that is not its name.
  std::vector<std::string_view> supertypes;  ///< The direct ones.
  bool is_lambda = false;
};

enum class ClassStatus : std::uint8_t { NotFound, Found, Mismatch, Generated };

struct JvmMethod {
  ClassStatus class_status = ClassStatus::NotFound;
  std::uint16_t index_in_class = 0;
  std::shared_ptr<const ClassFile> class_file;  ///< Only if Found, and null where overloads cannot be told apart.
  bool was_inlined = false;
  FunctionId same_name;  ///< The next overload.
};

/// How far a compilation got before the log ended. Text shows no installing, only that it did not fail.
enum class CompileStage : std::uint8_t { Unknown, Queued, Compiling, Failed, Installed };

struct JvmCompilation {
  CompileStage stage = CompileStage::Unknown;
  std::optional<std::uint8_t> level;  ///< 1 to 3 are C1, 4 is C2. None without tiered compilation.
  Bci osr_bci = kNoBci;
  Time queued = kNoTime;
  Time started = kNoTime;
  Time finished = kNoTime;
  bool has_tree = false;  ///< The input tells its inlining decisions, even if there were none.

  bool not_entrant = false;
  std::uint64_t calls = 0;  ///< The method's counters when it was compiled.
  std::uint64_t loop_turns = 0;
  std::string_view not_entrant_because;
  std::string_view retried_because;
  std::string_view machine_code;       ///< As it was installed. Only if the sampler of `record` interrupted it.
  std::string_view uncertain_because;  ///< Why the input does not settle the tree or its owner. Empty if it does.

  // Filled in after reading, by analysis::mark_last_c2_code.
  bool is_last_c2 = false;  ///< C2 made no later code for the method. OSR code counts unless normal code followed.

  /// The first reason stays.
  void mark_uncertain(std::string_view why) {
    if (uncertain_because.empty()) uncertain_because = why;
  }
};

/// What C2 knew of the receivers of one virtual call. It names two at most.
struct TypeProfile {
  struct Receiver {
    ShapeId shape;
    std::uint32_t count = 0;
  };
  std::uint32_t count = 0;  ///< All calls, on any receiver.
  Receiver first;
  Receiver second;
  bool is_partial = false;  ///< Text names only the receivers that C2 tests for.

  /// As C2 judges it: calls beyond those of the named receivers count only once both places are taken.
  SiteState state() const {
    if (is_partial && first.shape && !second.shape && others() > 0) return SiteState::Polymorphic;
    if (!second.shape) return first.shape ? SiteState::Monomorphic : SiteState::NoFeedback;
    return others() == 0 ? SiteState::Polymorphic : SiteState::Megamorphic;
  }
  std::uint32_t others() const {
    const std::uint64_t named = std::uint64_t{first.count} + second.count;
    return count > named ? static_cast<std::uint32_t>(count - named) : 0;
  }
};

struct JvmCall {
  SiteId site;                     ///< Only for a call that needs dispatch.
  TypeProfile profile;             ///< Its count is 0 where unknown, as in all of C1's calls.
  ShapeId guard;                   ///< The receiver class that this copy of the callee is for.
  std::uint32_t caller_calls = 0;  ///< How often the caller had run: what the profile's count is measured against.
  std::uint32_t callee_code = 0;   ///< Bytes of machine code that the callee had from an earlier C2 compilation.
  bool dispatches = false;
  bool intrinsic = false;
  bool late = false;              ///< Decided again after parsing.
  bool made_direct = false;       ///< Refused as a virtual call, but bound to one target later.
  bool orphan = false;            ///< Its parent is missing from a pasted fragment.
  bool may_be_misplaced = false;  ///< Text leaves open which of the calls above it is its parent.
  std::string_view first_reason;  ///< Of the refusal that a late decision replaced.

  /// The profiled calls that reach this copy of the callee.
  std::uint32_t own_count() const {
    return !guard ? profile.count : guard == profile.first.shape ? profile.first.count : profile.second.count;
  }
};

/// An allocation or a lock that escape analysis removed.
struct Elimination {
  enum class Kind : std::uint8_t { Allocation, Lock };
  Kind kind = Kind::Allocation;
  CompilationId compilation;
  std::string_view class_name;  ///< Of an allocation.
  std::vector<Frame> frames;    ///< Innermost first.
};

/// A method that samples show a virtual call to have reached.
struct SampledTarget {
  FunctionId method;
  std::uint32_t ticks = 0;  ///< In it and in what it called.
};

/// Calls, sorted by a method that each has. Those of method i start at `starts[i]`.
struct CallsByMethod {
  std::vector<std::uint32_t> starts;
  std::vector<CallId> calls;
};

/// What only HotSpot has. Each table has one row for each row of the Recording's table with the same id.
/// core/hotspot/model/jvm_tables.h adds rows to both.
struct JvmDetails {
  IdVector<RunId, JvmRun> runs;
  IdVector<FunctionId, JvmMethod> methods;
  IdVector<CompilationId, JvmCompilation> compilations;
  IdVector<CallId, JvmCall> calls;
  std::vector<Elimination> eliminations;
  std::vector<ProgramClass> program_classes;
  HashMap<std::string_view, JvmClass> classes;                  ///< By name, with dots.
  HashMap<SiteId, std::vector<SampledTarget>> sampled_targets;  ///< The busiest first.

  HashMap<std::string_view, FunctionId> method_by_name;  ///< The first overload.
  /// The others, by the first one and the descriptor, or where a log gives none, the size.
  HashMap<std::tuple<FunctionId, std::string_view, std::uint32_t>, FunctionId> later_overloads;
  HashMap<std::tuple<RunId, std::uint32_t>, CompilationId> compilation_by_id;
  HashMap<std::string_view, ShapeId> shape_by_name;
  HashMap<std::tuple<FunctionId, Bci>, SiteId> site_by_place;
  /// The first overloads by name, with and without the package, as a graph's frames lack it. Only if there are graphs.
  HashMap<std::string_view, std::vector<FunctionId>> framed_methods;
  std::size_t methods_framed = 0;  ///< How many of the Recording's functions that covers.
  /// Made when a card or a source first needs them.
  Lazy<CallsByMethod> calls_by_caller;
  Lazy<CallsByMethod> calls_by_callee;
};

}  // namespace jitlens
