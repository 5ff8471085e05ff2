#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/model/recording.h"

// Reaching into a runtime that is running already.
namespace jitlens::record {

struct RunningProcess {
  int id = 0;
  Runtime runtime = Runtime::V8;
  std::vector<std::string> command;
  std::filesystem::path working_folder;
};

int own_process_id();
/// Fails unless it is a Node or a JVM of this user's, which sees the same files and network as this process.
Result<RunningProcess> find_running_process(int id);
/// False too for one that has ended and waits for its parent to notice.
bool is_alive(const RunningProcess& process);

/// As `jcmd` does. A JVM that has turned attaching off is left alone.
Result<> load_agent(const RunningProcess& jvm, const std::filesystem::path& agent, std::string_view options);
/// Runs the script on the main thread, even while that is busy. It has `require`. The port of Node's inspector is open
/// only meanwhile, unless it was before.
Result<> run_script(const RunningProcess& node, std::string_view script);

}  // namespace jitlens::record
