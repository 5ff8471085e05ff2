#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <string_view>
#include <vector>

#include "core/base/hash.h"
#include "core/model/script.h"

// A V8 log's property names can be data of the run, such as the session tokens that key an object. What is made for
// sharing holds only the names that stand in the program's source.
namespace jitlens {

struct Recording;

/// Which names a text may hold.
enum class Names : bool {
  All,       ///< For the window and the terminal.
  InSource,  ///< For findings and Markdown.
};

/// Whether the script's text was put together while the program ran, for `eval` or `new Function`, and so can hold
/// data.
bool is_evaluated(const Script& script);
/// Whether its words count as the program's source.
bool is_programs_source(const Script& script);

/// Whether the name is a whole word or string in a script of the program or its dependencies.
/// For a symbol, its description counts. Always true where names cannot be data. Any thread may ask.
bool stands_in_source(const Recording& recording, std::string_view name);
/// For the name of an access that is not keyed: the same, or one that a loop or a class reads without spelling it.
bool is_spelled_or_implied(const Recording& recording, std::string_view accessed);
/// Whether evaluated code has the name and the source does not. That is how a class gets a name from data.
bool stands_only_in_evaluated_code(const Recording& recording, std::string_view name);

/// The words and strings of some scripts. It reads no more of them than a question needs, and none twice.
class WordIndex {
 public:
  explicit WordIndex(bool (*covers)(const Script&)) : covers_(covers) {}

  bool contains(const Recording& recording, std::string_view word);
  /// Reads a script that it covers before anything is asked, unless `is_late` says so on the way.
  void read_ahead(ScriptId script, std::string_view text, const std::atomic<bool>& is_late);

 private:
  bool (*covers_)(const Script&);
  std::mutex mutex_;
  bool started_ = false;
  std::vector<ScriptId> unread_;  // The next one last.
  HashSet<ScriptId> read_ahead_;
  HashSet<std::size_t> hashes_;
};

/// What the functions above remember of one recording.
struct SourceNames {
  SourceNames();

  WordIndex in_source;
  WordIndex in_evaluated_code;
  /// The logged names of the functions that evaluated code named after data.
  HashMap<FunctionId, std::string_view> hidden_function_names;
};

}  // namespace jitlens
