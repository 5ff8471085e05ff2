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

  /// Starts on the script's map, if its text names one.
  void request(ScriptId script, std::string_view name, std::string_view text);
  /// Waits, then gives the scripts their maps and adds the originals.
  void attach_all(Recording& recording);

 private:
  struct Request {
    std::vector<ScriptId> scripts;  // A bundle that is evaluated again and again has one map.
    std::string url;                // Only of an inline map.
    std::string base;               // What the map's sources are relative to.
    Result<ParsedSourceMap> map;
  };

  Result<ParsedSourceMap> fetch(const Request& request) const;
  void attach(Request& request, Recording& recording);
  ScriptId original(ParsedSourceMap::Source& source, const Request& request, Recording& recording);

  const ReadOptions& options_;
  std::deque<Request> requests_;
  HashMap<std::tuple<std::string_view, std::string_view>, Request*> by_address_;
  std::uint64_t requested_bytes_ = 0;
  io::Tasks tasks_;
  HashMap<std::tuple<std::string_view, std::size_t>, ScriptId> originals_;
};

}  // namespace jitlens::sources
