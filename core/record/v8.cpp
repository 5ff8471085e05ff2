#include "core/record/v8.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/io/file.h"
#include "core/load/load.h"
#include "core/load/manifest.h"
#include "core/record/library.h"
#include "core/record/system/places.h"
#include "core/record/system/preload.h"
#include "core/v8/sources/file_finder.h"
#include "core/v8/ticks/native_names.h"

namespace jitlens::record {
namespace {

/// Empty if no function is a JavaScript one.
Result<std::string> v8_filter(const std::vector<std::string>& functions, std::string_view option) {
  std::string filter;
  for (const std::string& function : functions) {
    if (is_java_name(function)) continue;
    if (!filter.empty()) return fail("V8 takes one {} only. Give one name, or a prefix such as 'parse*'.", option);
    filter = function;
  }
  return filter;
}

bool names_javascript(const std::vector<std::string>& functions) {
  return !std::ranges::all_of(functions, is_java_name);
}

/// V8 also writes a line there for each deopt, which the log has too.
bool has_machine_code(const std::filesystem::path& trace) {
  std::ifstream text(trace);
  for (std::string line; std::getline(text, line);) {
    if (line == "--- Optimized code ---") return true;
  }
  return false;
}

/// They are all created before the first page loads, and most stay empty.
void remove_unused_sandboxed_logs(const std::filesystem::path& folder, Notes& notes) {
  const Paths logs = files_named(folder, preload::kSandboxedLogPrefix, ".log");
  std::error_code error;
  bool has_spare = false;
  for (const std::filesystem::path& log : logs) {
    if (std::filesystem::is_empty(log, error) && std::filesystem::remove(log, error)) has_spare = true;
  }
  if (!logs.empty() && !has_spare) {
    notes.push_back(
        fmt::format("Pages and workers after the first {} ran unrecorded, since Chromium's sandbox had no more logs.",
                    logs.size()));
  }
}

Paths v8_logs_in(const std::filesystem::path& folder) {
  return files_named(folder, "isolate-", ".log");
}

}  // namespace

Result<std::vector<std::string>> v8_flags(const Request& request, const std::filesystem::path& folder) {
  const Result<std::string> code_filter = v8_filter(request.machine_code, "--asm");
  if (!code_filter) return fail(code_filter.error());
  const Result<std::string> graph_filter = v8_filter(request.graphs, "--graphs");
  if (!graph_filter) return fail(graph_filter.error());

  const std::filesystem::path traces = trace_folder(folder);
  // V8 puts the isolate's address and the process id in front of the name. A later worker can have the same two, and
  // would overwrite the log but for %t, the time.
  std::vector<std::string> flags{"--log-ic",
                                 "--log-maps",
                                 "--log-deopt",
                                 "--prof",
                                 "--logfile=" + (folder / "v8-%t.log").string(),
                                 "--redirect-code-traces",
                                 "--redirect-code-traces-to=" + (traces / kV8TraceFile).string()};
  if (!code_filter->empty()) {
    flags.insert(flags.end(), {"--print-opt-code", "--print-opt-code-filter=" + *code_filter});
  }
  if (!graph_filter->empty()) {
    // Each phase opens the file anew, so all of them must run on one thread to reach that thread's file.
    flags.insert(flags.end(),
                 {"--trace-turbo", "--trace-turbo-filter=" + *graph_filter, "--trace-turbo-path=" + traces.string(),
                  fmt::format("--trace-turbo-cfg-file={}", kDiscardingFile), "--no-concurrent-recompilation"});
  }
  return flags;
}

Result<Launch> chromium_launch(Launch launch, std::vector<std::string> flags, LibraryFolder& temporary) {
  bool has_profile = false;
  for (const std::string& word : std::exchange(launch.command, {})) {
    has_profile = has_profile || word.starts_with("--user-data-dir=");
    // Only the last --js-flags counts, so the user's join ours.
    if (std::string_view own = word; take_prefix(own, "--js-flags=")) {
      flags.emplace_back(own);
    } else {
      launch.command.push_back(word);
    }
  }
  std::vector<std::string> added{fmt::format("--js-flags={}", fmt::join(flags, ","))};
  if (!has_profile) {
    // Keeps the user's own pages and extensions out of the logs, and a running browser from taking the page.
    const Result<std::filesystem::path> parent = temporary.path();
    if (!parent) return fail(parent.error());
    added.insert(added.end(), {"--user-data-dir=" + (*parent / "profile").string(), "--no-first-run"});
  }
  launch.command.insert(launch.command.begin() + 1, added.begin(), added.end());
  return launch;
}

void set_runners_logs_aside(const std::filesystem::path& folder, const std::filesystem::path& library_folder) {
  Paths logs = v8_logs_in(folder);
  const std::size_t of_program = std::erase_if(logs, [&](const std::filesystem::path& log) {
    return !has_reported(library_folder, preload::kRunnerLetter, process_of_log(log)) ||
           has_reported(library_folder, preload::kProgramLetter, process_of_log(log));
  });
  if (of_program > 0) move_into(folder / kLaunchersSubfolder, logs);
}

void drop_unfinished_lines(const std::filesystem::path& folder) {
  for (const std::filesystem::path& log : v8_logs_in(folder)) {
    if (bytes_of(log, End::Back, 1) == "\n") continue;
    // A line holds a script's whole text.
    const std::string tail = bytes_of(log, End::Back, 64 * limits::kMebibyte);
    const std::size_t end = tail.rfind('\n');
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(log, error);
    if (end != std::string::npos && !error) std::filesystem::resize_file(log, size - (tail.size() - end - 1), error);
  }
}

std::size_t collect_v8_logs(const Request& request, const std::filesystem::path& folder, Notes& notes) {
  remove_unused_sandboxed_logs(folder, notes);
  const std::size_t isolates = v8_logs_in(folder).size();
  const bool wants_code = isolates > 0 && names_javascript(request.machine_code);
  for (const std::filesystem::path& place : {folder, trace_folder(folder)}) {
    for (const std::filesystem::path& trace : v8_traces_in(place)) {
      if (std::error_code error; !wants_code || !has_machine_code(trace)) std::filesystem::remove(trace, error);
    }
  }
  return isolates;
}

void explain_v8_traces(const Request& request, const std::filesystem::path& folder, bool has_jvm, Notes& notes) {
  if (names_javascript(request.machine_code)) {
    const Paths code = v8_traces_in(folder);
    notes.push_back(
        code.empty() ? fmt::format("V8 printed no machine code for {}. Either TurboFan did not compile it, or this V8 "
                                   "has no disassembler, as in Deno and Chromium.",
                                   listed(request.machine_code))
                     : fmt::format("V8's machine code is text, for an editor: {}", listed({code.begin(), code.end()})));
  }
  for (const std::vector<std::string>& functions : {request.machine_code, request.graphs}) {
    const auto method = std::ranges::find_if(functions, is_java_name);
    if (has_jvm || method == functions.end()) continue;
    notes.push_back(fmt::format("{} names a Java method, and no JVM ran. V8 knows a method by its name alone: {}.",
                                *method, after_last(*method, ':')));
  }
  if (names_javascript(request.graphs) && files_named(folder, "turbo-", ".json").empty()) {
    notes.push_back(
        fmt::format("TurboFan compiled no function named {}, so there is no graph. It may have "
                    "been inlined: name its caller, or run for longer.",
                    listed(request.graphs)));
  }
}

Paths v8_traces_in(const std::filesystem::path& folder) {
  return files_named(folder, "v8-", "code.txt");
}

Result<> keep_native_names(const std::filesystem::path& folder) {
  for (const auto& [name, text] : v8::native_names_to_keep(v8_logs_in(folder))) {
    const std::filesystem::path file = sources::kept_path(folder, name);
    if (write_file(file, text)) continue;
    std::error_code error;
    std::filesystem::remove(file, error);
    return fail("The names of native code could not be put into the recording, so it has them on this machine only.");
  }
  return {};
}

Result<> keep_source_maps(const std::filesystem::path& folder, const ReadOptions& options) {
  Progress progress;
  Paths inputs = v8_logs_in(folder);
  std::ranges::copy(files_named(folder, "", ".cpuprofile"), std::back_inserter(inputs));
  const auto recording = load({.paths = inputs, .options = options}, progress);
  // Whoever opens the logs learns what is wrong with them.
  if (!recording) return {};
  for (const auto& [name, file] : sources::files_to_keep(**recording, options)) {
    const std::filesystem::path copy = sources::kept_path(folder, name);
    const Result<std::string> bytes = io::read_file(file);
    if (!bytes) continue;
    std::error_code error;
    if (!write_file(copy, *bytes)) {
      // A part of a copy would hide the whole file.
      std::filesystem::remove_all(sources::kept_path(folder, {}), error);
      return fail("The source maps could not be copied into the recording, so it needs this build to stay as it is.");
    }
    // The times tell whether an original was edited after its map was made.
    std::filesystem::last_write_time(copy, std::filesystem::last_write_time(file, error), error);
  }
  return {};
}

}  // namespace jitlens::record
