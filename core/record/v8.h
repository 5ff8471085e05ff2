#pragma once

#include "core/model/read_options.h"
#include "core/record/files.h"
#include "core/record/folder.h"
#include "core/record/request.h"
#include "core/record/system/preload.h"
#include "core/record/system/process.h"

// All that recording knows of Node, Deno and Chromium, in the order in which it is needed.
namespace jitlens::record {

/// Where V8 writes what it would otherwise print among the program's output. It aborts unless that is a regular file.
inline constexpr const char* kV8TraceFile = "v8-code.txt";

/// They make V8 log into `folder`, whose path must have no comma, space, quote or %.
Result<std::vector<std::string>> v8_flags(const Request& request, const std::filesystem::path& folder);
/// Chromium takes the flags on its command line, where the others get them from the library.
Result<Launch> chromium_launch(Launch launch, std::vector<std::string> flags, LibraryFolder& temporary);

/// Moves the logs of a test runner's own processes, which ran none of the program, into the subfolder of launchers.
void set_runners_logs_aside(const std::filesystem::path& folder, const std::filesystem::path& library_folder);

/// For a program that ends its own processes by killing them, as Chromium does: their logs are whole but for a part of
/// a last line, which is removed.
void drop_unfinished_lines(const std::filesystem::path& folder);
/// Removes the logs and the traces that hold nothing of use. Returns how many logs stay: one for each isolate.
std::size_t collect_v8_logs(const Request& request, const std::filesystem::path& folder, Notes& notes);
/// Says where the machine code is, and why any code or graph that was asked for is missing.
void explain_v8_traces(const Request& request, const std::filesystem::path& folder, bool has_jvm, Notes& notes);
/// The files of a recording that V8 has printed to.
Paths v8_traces_in(const std::filesystem::path& folder);

/// Writes into the recording what the runtime's native functions are called, for those that its ticks are in.
Result<> keep_native_names(const std::filesystem::path& folder);
/// Copies the user's scripts and their source maps into the recording, with the files that the maps rest on.
Result<> keep_source_maps(const std::filesystem::path& folder, const ReadOptions& options);

}  // namespace jitlens::record
