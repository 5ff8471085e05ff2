#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/tasks.h"
#include "core/model/read_options.h"
#include "core/model/recording.h"
#include "core/v8/sources/file_finder.h"
#include "core/v8/sources/source_map_text.h"

// The code that V8 ran is often not what the user wrote: a compiler or a bundler came between. This folder leads from
// one to the other, and refuses a file that has changed since, because its lines would be wrong.
//
//   file_finder.h      where a file that a log names is: in the recording's copies, or on this machine
//   source_map_text.h  parses a source map, and source_urls.h finds the files that it lists
//   map_check.h        whether a map or a file still fits what ran
//
// This header runs those steps while a log is read, and holds scripts without a map against the user's files.
namespace jitlens::sources {

struct NamedScript {
  ScriptId id;
  const FileFinder* finder = nullptr;
};

/// Finds and parses scripts' source maps beside the reading of a log. A map that is missing or bad is only a Problem.
class SourceMapLoader {
 public:
  explicit SourceMapLoader(const ReadOptions& options) : options_(options) {}

  /// The log that is read next, before its first request. The copies in its folder come before the files that it names.
  void set_input(const std::filesystem::path& input) { finders_.emplace_back(options_, input); }
  /// Starts on the script's map, if it has one. `name` and `text` must last until attach_all().
  void request(ScriptId script, std::string_view name, std::string_view text);
  /// Waits, then gives the scripts their maps, adds the originals, and compares what will be shown with the user's
  /// files.
  void attach_all(Recording& recording);
  /// With two cores, reading the log keeps both busy, so maps wait for this or for `attach_all`.
  void start_reading();

 private:
  struct User {
    ScriptId script;
    bool is_outdated = false;
  };
  struct Request {
    std::deque<User> users;  // A bundle that is evaluated again and again has one map.
    std::string url;         // Only of an inline map.
    std::string base;        // What the map's sources are relative to.
    std::string file;        // The name of what holds the map, unless the log does.
    std::string_view bundle;
    const FileFinder* finder = nullptr;
    Result<ParsedSourceMap> map;
    Remedy remedy = Remedy::None;  // If there is no map.
  };

  void read_soon(std::function<void()> work);
  void request_from_deno(ScriptId script, std::string_view name, std::string_view text);
  Request& request_for(std::string base, std::string_view inline_url, std::string file);
  void attach(Request& request, Recording& recording);
  ScriptId original(std::uint32_t index, Request& request, Recording& recording);
  static Result<ParsedSourceMap> fetch(Request& request);

  const ReadOptions& options_;
  std::deque<FileFinder> finders_;
  std::string_view latest_file_;  // A script without a name is evaluated by the bundle that was loaded before it.
  std::deque<Request> requests_;
  HashMap<std::tuple<std::string_view, std::string_view, std::string>, Request*> by_address_;
  std::uint64_t requested_bytes_ = 0;
  std::vector<NamedScript> named_;
  std::vector<std::function<void()>> waiting_;
  io::Tasks tasks_;
  HashMap<std::tuple<std::string_view, std::size_t, std::string>, ScriptId> originals_;
};

}  // namespace jitlens::sources
