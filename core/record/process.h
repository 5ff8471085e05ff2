#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

// Every system call that starts, signals or ends a process for a recording is behind these functions.
namespace jitlens::record {

/// A program to start.
struct Launch {
  std::vector<std::string> command;
  std::map<std::string, std::string> environment;  ///< Set on top of this process's own.
};

/// How a program ended.
struct Ending {
  int status = 0;
  int signal = 0;  ///< The one that killed it, if any did.
};

/// Empty if it is not set.
std::string variable(const char* name);
std::filesystem::path own_executable();
/// Where a shell would find `name` with that PATH.
Result<std::filesystem::path> find_program(const std::string& name, std::string_view search_path);
bool is_running(int process_id);

/// Runs it on this process's own streams. Signals that would end this process go to the program instead.
Result<Ending> run_attached(const Launch& launch);
/// Starts it apart from this process: in a session of its own, without its streams and its blocked signals.
Result<> start_detached(const Launch& launch);
/// For a new process that stands in for a terminal's job: signal_group then reaches it and all that it starts.
void lead_own_group();
void signal_group(int leader, int signal);
/// What it prints on both streams, with no input.
Result<std::string> output_of(const Launch& launch);
/// Turns this process into the program. Returns only if that fails.
Error become(const Launch& launch);
/// The exit status that reports `ending`. For a signal, this process dies of the same one instead.
int end_as(Ending ending);

}  // namespace jitlens::record
