#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/string_pool.h"
#include "core/model/compilation.h"
#include "core/model/deopt.h"
#include "core/model/finding.h"
#include "core/model/function.h"
#include "core/model/problems.h"
#include "core/model/profile.h"
#include "core/model/run_ending.h"
#include "core/model/script.h"
#include "core/model/shape.h"
#include "core/model/site.h"

// The model: what the inputs say, in one form for both runtimes. A Recording is a set of tables, such as functions,
// compilations, sites and deopts, each with its row type in a header of this folder. Rows refer to each other by the
// typed ids of ids.h, never by pointer, so a table can grow while it is read.
//
// A Reader (reader.h) fills the tables, core/analysis adds heat and findings, and from then on nothing changes them.
// What is large and seldom looked at, such as a source text or a graph, is read only when it is asked for.
namespace jitlens {

namespace analysis {
class RuntimeRules;
struct Ledger;
}  // namespace analysis
namespace io {
class File;
class TemporaryFolder;
}  // namespace io
namespace present {
class RuntimeView;
}
class MapTable;
struct JvmDetails;
struct SourceNames;
struct GraphIndex;
struct ListingIndex;

enum class Runtime : std::uint8_t { V8, HotSpot };

/// "v8", "hotspot"
constexpr std::string_view key_of(Runtime runtime) {
  return runtime == Runtime::V8 ? "v8" : "hotspot";
}

/// "V8", "HotSpot"
constexpr std::string_view title_of(Runtime runtime) {
  return runtime == Runtime::V8 ? "V8" : "HotSpot";
}

/// "JavaScript", "Java"
constexpr std::string_view language_of(Runtime runtime) {
  return runtime == Runtime::V8 ? "JavaScript" : "Java";
}

/// One isolate, worker or JVM. Addresses and the runtime's own ids mean something only inside one.
struct Run {
  std::string_view name;
  Time end = 0;  ///< Of its last event.
};

struct InputFile {
  std::string name;
  std::string_view format;  ///< "V8 log"
  bool is_profile = false;  ///< Its format is one of samples alone.
  std::uint64_t size = 0;   ///< Unpacked, in bytes.
  /// To notice a change on disk. None for pasted text.
  std::shared_ptr<const io::File> file;
};

/// A total for the summary.
struct Count {
  std::string_view key;    ///< For JSON: "ic".
  std::string_view title;  ///< For people: "Inline cache records".
  std::uint64_t value = 0;
};

/// All that the inputs say. Immutable once loaded, so any thread may read it. Its string_views point into `strings`.
struct Recording {
  Runtime runtime = Runtime::V8;
  /// Never null. Shared code asks these two in place of testing `runtime`.
  const analysis::RuntimeRules* rules = nullptr;
  const present::RuntimeView* view = nullptr;
  std::string version;                ///< Empty if no input tells.
  bool complete = true;               ///< False if an input is cut.
  bool lacks_closing_record = false;  ///< Of a runtime that writes one, unless the program exits at once.
  bool is_window = false;             ///< Only a window of time was sampled, and the program ran on.
  std::optional<TimeRange> range;     ///< The part of the run that was read, where that is not all of it.
  RunEnding ending;
  std::string command;  ///< What was recorded. Empty if no input tells. It can hold data of the run.
  std::vector<InputFile> inputs;
  /// What was unpacked from archives for readers that look files up by name. Sources are read from it on demand.
  std::vector<std::shared_ptr<const io::TemporaryFolder>> unpacked;
  /// Where the recorded command ran both JavaScript and Java, the logs of the other runtime. It has none itself.
  std::shared_ptr<const Recording> other_runtime;
  std::vector<Count> counts;
  Problems problems;
  StringPool strings;

  IdVector<RunId, Run> runs;
  IdVector<ScriptId, Script> scripts;
  IdVector<FunctionId, Function> functions;
  IdVector<CompilationId, Compilation> compilations;
  IdVector<CallId, Call> calls;
  IdVector<SiteId, Site> sites;
  IdVector<ShapeId, Shape> shapes;
  IdVector<DeoptId, Deopt> deopts;        ///< In log order.
  IdVector<FindingId, Finding> findings;  ///< The costliest first.
  Profile profile;
  std::shared_ptr<const analysis::Ledger> ledger;  ///< What the ticks were spent on. Never null once analysed.

  // What only some inputs have, and null otherwise. These point into the tables above by id.
  std::shared_ptr<MapTable> maps;
  std::shared_ptr<JvmDetails> jvm;
  std::shared_ptr<SourceNames> source_names;  ///< Only where the names in a log can be data of the run.
  std::shared_ptr<GraphIndex> graphs;
  std::shared_ptr<ListingIndex> listings;

  /// Adds to the total of that key, which is listed from now on even if it is 0.
  void add_count(std::string_view key, std::string_view title, std::uint64_t value);
  std::uint64_t count(std::string_view key) const;
  /// `logged` with its original, if its script has a source map.
  Location locate(Position logged) const;
  /// Of the position's script. Null if there is none, or it lacks that line.
  const SourceText* text_at(Position position) const;
  /// The source from its start up to the position. Empty without one.
  std::string_view source_before(Position position) const;
};

using Recordings = std::vector<std::shared_ptr<const Recording>>;

/// It, and that of the other runtime if there is one. A verdict on a run has to cover both.
Recordings with_other_runtime(const std::shared_ptr<const Recording>& recording);

}  // namespace jitlens
