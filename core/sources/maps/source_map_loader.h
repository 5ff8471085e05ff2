#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/tasks.h"
#include "core/model/read_options.h"
#include "core/model/recording.h"
#include "core/sources/maps/source_map_text.h"

namespace jitlens::sources {

/// Finds and parses scripts' source maps beside the reading of a log. A map that is missing or bad is only a Problem.
class SourceMapLoader {
 public:
  explicit SourceMapLoader(const ReadOptions& options) : options_(options) {}

  /// The folder of the log that is read next. The copies that it keeps come before the files that the log names.
  void set_recording_folder(std::filesystem::path folder) { recording_folder_ = std::move(folder); }
  /// Starts on the script's map, if its text names one. `name` and `text` must last until attach_all().
  void request(ScriptId script, std::string_view name, std::string_view text);
  /// Waits, then gives the scripts their maps and adds the originals.
  void attach_all(Recording& recording);

 private:
  struct User {
    ScriptId script;
    bool is_outdated = false;
  };
  struct Request {
    std::deque<User> users;  // A bundle that is evaluated again and again has one map.
    std::string url;         // Only of an inline map.
    std::string base;        // What the map's sources are relative to.
    std::filesystem::path recording_folder;
    Result<ParsedSourceMap> map;
  };

  std::filesystem::path file_of(std::string_view logged, const Request& request) const;
  Request& request_for(std::string base, std::string_view inline_url);
  Result<ParsedSourceMap> fetch(const Request& request) const;
  void attach(Request& request, Recording& recording);
  ScriptId original(std::uint32_t index, Request& request, Recording& recording);

  const ReadOptions& options_;
  std::filesystem::path recording_folder_;
  std::deque<Request> requests_;
  HashMap<std::tuple<std::string_view, std::string_view, std::string>, Request*> by_address_;
  std::uint64_t requested_bytes_ = 0;
  io::Tasks tasks_;
  HashMap<std::tuple<std::string_view, std::size_t, std::string>, ScriptId> originals_;
};

}  // namespace jitlens::sources
