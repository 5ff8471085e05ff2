#pragma once

#include <string>
#include <vector>

#include "core/hotspot/xml/run_events.h"
#include "core/model/reader.h"

namespace jitlens::hotspot {

/// What one file said about itself.
struct LogFileFacts {
  bool has_root = false;
  bool is_closed = false;
  bool ends_in_tag = false;
  std::vector<std::string> thread_files;  ///< As logged.
};

/// Reads a log, or a compiler thread's own file, into the run that `document` has and `events` follows.
Result<LogFileFacts> read_log_file(const Document& document, RunEvents& events, ReadJob& job);

}  // namespace jitlens::hotspot
