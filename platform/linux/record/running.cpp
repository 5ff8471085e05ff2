#include "core/record/system/running.h"

#include <sys/stat.h>
#include <unistd.h>

#include "core/base/text.h"
#include "platform/linux/preload/program_file.h"
#include "platform/linux/record/proc_files.h"

namespace jitlens::record {

int own_process_id() {
  return ::getpid();
}

Result<RunningProcess> find_running_process(int id) {
  const auto link = [](int process, std::string_view name) {
    std::error_code unreadable;
    return std::filesystem::read_symlink(proc_path(process, name), unreadable);
  };
  RunningProcess process{.id = id, .working_folder = link(id, "cwd")};
  struct stat status{};
  if (::stat(proc_path(id, "").c_str(), &status) != 0 || !is_alive(process)) return fail("There is no process {}.", id);
  if (status.st_uid != ::geteuid()) return fail("Process {} is another user's. Run jitlens as that user.", id);
  for (const char* space : {"ns/mnt", "ns/net", "ns/pid"}) {
    if (link(id, space) != link(::getpid(), space))
      return fail("Process {} is in a container or a sandbox. Run jitlens inside that.", id);
  }
  const std::string program = link(id, "exe").filename();
  if (contains(proc_text(id, "maps"), "/libjvm.so")) {
    process.runtime = Runtime::HotSpot;
  } else if (!preload::is_node_name(program.substr(0, program.find(" (deleted)")).c_str())) {
    return fail("Process {} runs {}, which is neither Node nor a JVM.", id, program);
  }
  const std::string words = proc_text(id, "cmdline");
  for (const std::string_view word : split(words, '\0')) process.command.emplace_back(word);
  if (process.command.empty()) process.command = {program};
  return process;
}

bool is_alive(const RunningProcess& process) {
  const std::string status = proc_text(process.id, "status");
  return !status.empty() && !contains(status, "\nState:\tZ");
}

}  // namespace jitlens::record
