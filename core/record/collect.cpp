#include "core/record/collect.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <ranges>
#include <thread>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/io/file.h"
#include "core/record/flags.h"
#include "core/record/folder.h"
#include "core/record/process.h"

namespace jitlens::record {
namespace {

using Paths = std::vector<std::filesystem::path>;

constexpr std::string_view kJvmLogPrefix = "hotspot-pid";

Paths files_named(const std::filesystem::path& folder, std::string_view prefix, std::string_view suffix) {
  Paths files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with(prefix) && name.ends_with(suffix)) files.push_back(entry->path());
  }
  return files;
}

std::string bytes_of(const std::filesystem::path& path, bool at_end, std::size_t count) {
  const auto file = io::File::open(path);
  if (!file || !(*file)->is_regular()) return {};
  std::string bytes(std::min<std::uint64_t>(count, (*file)->size()), '\0');
  bytes.resize((*file)->read_at(at_end ? (*file)->size() - bytes.size() : 0, bytes).value_or(0));
  return bytes;
}

void move_into(const std::filesystem::path& folder, const Paths& files) {
  std::error_code error;
  for (const std::filesystem::path& file : files) {
    std::filesystem::create_directory(folder, error);
    std::filesystem::rename(file, folder / file.filename(), error);
  }
}

/// A JVM's main class says what it is. Of those in a recording, only the ones with the highest role are the program.
enum class JvmRole : std::uint8_t { BuildTool, Plain, BenchmarkFork };

JvmRole role_of(const std::filesystem::path& log) {
  static constexpr std::array kBuildTools{"org.codehaus.plexus.classworlds.launcher.", "org.apache.maven.wrapper.",
                                          "org.gradle.launcher.", "org.gradle.wrapper.",
                                          "org.apache.tools.ant.launch."};
  const std::string head = bytes_of(log, false, limits::kMebibyte);
  const auto runs = [&head](std::string_view name) { return contains(head, fmt::format("<command>\n{}", name)); };
  if (runs("org.openjdk.jmh.runner.ForkedMain")) return JvmRole::BenchmarkFork;
  return std::ranges::any_of(kBuildTools, runs) ? JvmRole::BuildTool : JvmRole::Plain;
}

/// Until a JVM exits, its compilations are in one file for each compiler thread, in /tmp. A kill leaves them there.
void complete_jvm_log(const std::filesystem::path& log, std::chrono::steady_clock::time_point deadline,
                      Collected& collected) {
  const int process = parse_integer<int>(log.stem().string().substr(kJvmLogPrefix.size())).value_or(0);
  const auto is_closed = [&log] { return contains(bytes_of(log, true, 64), "</hotspot_log>"); };
  // After Ctrl+C, a launcher can be gone a moment before its forks.
  while (!is_closed() && is_running(process) && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  if (is_closed()) return;
  if (is_running(process)) {
    collected.notes.push_back(fmt::format(
        "The JVM with process id {} is still running, and its log is complete only when it exits.", process));
    return;
  }
  for (const std::filesystem::path& part : files_named("/tmp", "hs_c", fmt::format("_pid{}.log", process))) {
    std::error_code error;
    // Anyone can put a link into /tmp.
    if (std::filesystem::is_symlink(part, error)) continue;
    if (std::filesystem::copy_file(part, log.parent_path() / part.filename(), error))
      std::filesystem::remove(part, error);
  }
}

/// Returns the logs that stay.
Paths collect_jvm_logs(const std::filesystem::path& folder, Collected& collected) {
  std::map<JvmRole, Paths, std::greater<>> by_role;
  for (const std::filesystem::path& log : files_named(folder, kJvmLogPrefix, ".log"))
    by_role[role_of(log)].push_back(log);
  if (by_role.empty()) return {};
  for (const auto& [role, logs] : by_role | std::views::drop(1)) move_into(folder / "launchers", logs);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  for (const std::filesystem::path& log : by_role.begin()->second) complete_jvm_log(log, deadline, collected);
  return by_role.begin()->second;
}

/// A graph's name must still end in its compile id.
std::string name_with_process(std::string name, std::size_t process) {
  return name.insert(name.rfind(name == kV8TraceFile ? '.' : '-'), fmt::format("-process{}", process));
}

/// Moves each Node process's machine code and graphs into the recording, and returns the number of processes. Their
/// folders stay, since V8 aborts if it outlives the recording and cannot write there.
std::size_t gather_node_traces(const std::filesystem::path& folder) {
  std::error_code error;
  for (std::size_t process = 1;; ++process) {
    const std::filesystem::path traces = trace_folder(folder, process);
    if (!std::filesystem::is_directory(traces, error)) return process - 1;
    std::filesystem::remove(traces / kV8FlowGraphFile, error);
    Paths files = files_named(traces, "turbo-", ".json");
    if (std::filesystem::exists(traces / kV8TraceFile, error)) files.push_back(traces / kV8TraceFile);
    for (const std::filesystem::path& file : files) {
      const std::string name = file.filename();
      const bool taken = std::filesystem::exists(folder / name, error);
      std::filesystem::rename(file, folder / (taken ? name_with_process(name, process) : name), error);
    }
  }
}

void collect_v8_extras(const Request& request, const std::filesystem::path& folder, std::size_t isolates,
                       Collected& collected) {
  std::error_code error;
  std::filesystem::remove(folder / kV8FlowGraphFile, error);
  const std::size_t processes = std::max<std::size_t>(gather_node_traces(folder), 1);
  const auto wanted = [isolates](const std::vector<std::string>& functions) {
    return isolates > 0 && !std::ranges::all_of(functions, is_java_name);
  };
  if (isolates > processes && (wanted(request.machine_code) || wanted(request.graphs))) {
    collected.notes.emplace_back(
        "V8 gives the machine code and graphs of all workers the same file names. Where several compiled the function, "
        "only the last one's are kept.");
  }
  Paths printed = files_named(folder, "v8-code", ".txt");
  std::ranges::sort(printed);
  bool has_code = false;
  for (const std::filesystem::path& file : printed) {
    if (wanted(request.machine_code) && !bytes_of(file, false, 1).empty()) {
      has_code = true;
      collected.notes.push_back(fmt::format("V8's machine code is text, for an editor: {}", file.string()));
    } else {
      std::filesystem::remove(file, error);
    }
  }
  if (wanted(request.machine_code) && !has_code) {
    collected.notes.push_back(
        fmt::format("V8 optimised no function named {}, so there is no machine code.", listed(request.machine_code)));
  }
  if (wanted(request.graphs) && files_named(folder, "turbo-", ".json").empty()) {
    collected.notes.push_back(
        fmt::format("TurboFan compiled no function named {}, so there is no graph. It may have "
                    "been inlined: name its caller, or run for longer.",
                    listed(request.graphs)));
  }
}

}  // namespace

Collected collect_logs(const Request& request, const std::filesystem::path& folder) {
  Collected collected;
  const Paths v8_logs = files_named(folder, "isolate-", ".log");
  const Paths jvm_logs = collect_jvm_logs(folder, collected);
  collect_v8_extras(request, folder, v8_logs.size(), collected);
  if (jvm_logs.size() > 1 && !files_named(folder, "c2-graphs", ".xml").empty()) {
    collected.notes.emplace_back(
        "HotSpot gives the graphs of all JVMs the same file name. Where several compiled the method, only the last "
        "one's are kept: record a single fork.");
  }
  collected.logs = v8_logs.empty() ? jvm_logs.size() : v8_logs.size();
  if (!v8_logs.empty() && !jvm_logs.empty()) {
    // One recording has one runtime.
    for (const std::string_view prefix : {"hotspot-", "hs_c", "c2-graphs"})
      move_into(folder / "java", files_named(folder, prefix, ""));
    collected.notes.push_back(
        fmt::format("Both JavaScript and Java ran. The Java logs open on their own: {}", (folder / "java").string()));
  }
  return collected;
}

}  // namespace jitlens::record
