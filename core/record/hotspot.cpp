#include "core/record/hotspot.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/hotspot/classes/kept_classes.h"
#include "core/hotspot/classes/method_code.h"
#include "core/hotspot/samples/agent_format.h"
#include "core/load/load.h"
#include "core/load/manifest.h"
#include "core/record/folder.h"
#include "core/record/hotspot_blanking.h"
#include "core/record/system/places.h"
#include "core/record/system/process.h"

namespace jitlens::record {
namespace {

constexpr std::string_view kJvmLogPrefix = "hotspot-pid";

/// "total" in any class, and "Cart::total" in any package.
std::string method_pattern(const std::string& function) {
  if (!is_java_name(function)) return "*::" + function;
  return contains(function, ".") || function.starts_with('*') ? function : "*" + function;
}

/// The one that the command names, or else the one that Maven and Gradle would take.
std::string likely_java(const Request& request) {
  if (request.program_name() == "java") return request.command.front();
  const std::string home = variable("JAVA_HOME");
  return home.empty() ? "java" : home + "/bin/java";
}

/// A JVM's main class says what it is. Of those in a recording, only the ones with the highest role are the program.
enum class JvmRole : std::uint8_t { BuildTool, Plain, BenchmarkFork };

JvmRole role_of(const std::filesystem::path& log) {
  // By a main class, or by the jar that names it.
  static constexpr std::array kBuildTools{"org.codehaus.plexus.classworlds.launcher.",
                                          "org.apache.maven.wrapper.",
                                          "org.gradle.launcher.",
                                          "org.gradle.wrapper.",
                                          "gradle-gradle-cli-main",
                                          "gradle-wrapper.jar",
                                          "org.apache.tools.ant.launch."};
  constexpr std::string_view kOpening = "<command>\n";
  const std::string head = bytes_of(log, End::Front, limits::kMebibyte);
  std::string_view command = std::string_view(head).substr(std::min(head.find(kOpening), head.size()));
  take_prefix(command, kOpening);
  command = take_until(command, '\n');
  if (command.starts_with("org.openjdk.jmh.runner.ForkedMain")) return JvmRole::BenchmarkFork;
  // A jar's path may have spaces in it.
  const std::size_t jar = command.find(".jar");
  const std::string_view jar_name = jar == std::string_view::npos ? "" : after_last(command.substr(0, jar + 4), '/');
  const auto runs = [&](std::string_view name) { return command.starts_with(name) || jar_name.starts_with(name); };
  return std::ranges::any_of(kBuildTools, runs) ? JvmRole::BuildTool : JvmRole::Plain;
}

int jvm_process_of(const std::filesystem::path& log) {
  return parse_integer<int>(process_of_log(log)).value_or(0);
}

std::filesystem::path samples_beside(std::filesystem::path log) {
  return log.replace_extension(agent::kFileEnding);
}

bool has_samples(const std::filesystem::path& log) {
  return !bytes_of(samples_beside(log), End::Front, 1).empty();
}

Paths with_samples(const Paths& logs) {
  Paths files = logs;
  std::ranges::transform(logs | std::views::filter(has_samples), std::back_inserter(files), samples_beside);
  return files;
}

/// Until a JVM exits, its compilations are in a temporary file for each compiler thread. A kill leaves them there.
Paths parts_of(const std::filesystem::path& log) {
  return files_named(kSystemTemporaryFolder, "hs_c", fmt::format("_pid{}.log", jvm_process_of(log)));
}

void complete_jvm_log(const std::filesystem::path& log, bool has_stopped_logging, Notes& notes) {
  if (contains(bytes_of(log, End::Back, 64), "</hotspot_log>")) return;
  const int process = jvm_process_of(log);
  const bool runs = is_running(process);
  if (runs && !has_stopped_logging) {
    notes.push_back(fmt::format(
        "The JVM with process id {} is still running, and its log is complete only when it exits.", process));
    return;
  }
  for (const std::filesystem::path& part : parts_of(log)) {
    std::error_code error;
    // Anyone can put a link there.
    if (std::filesystem::is_symlink(part, error)) continue;
    const std::filesystem::path copy = log.parent_path() / part.filename();
    if (std::filesystem::copy_file(part, copy, error)) {
      if (!runs) std::filesystem::remove(part, error);
    } else {
      notes.push_back(
          fmt::format("{} belongs to the recording, but cannot be moved there: {}.", part.string(), error.message()));
      std::filesystem::remove(copy, error);
    }
  }
}

// Compiles what `java FILE.java` ran into `classes`, as that did. The result is checked against the log like any other.
bool compile_again(const JvmRun& run, const std::filesystem::path& classes, ReadOptions& options) {
  const std::string_view name = sources::source_file_run_by(run);
  std::error_code error;
  if (name.empty() || (!std::filesystem::create_directories(classes, error) && error)) return false;
  const std::filesystem::path working_folder = run.working_folder;
  const std::filesystem::path source = working_folder / name;
  std::string class_path = classes;
  for (const std::string_view entry : split(run.class_path, ':')) class_path += ":" + (working_folder / entry).string();
  std::vector<std::string> command{std::filesystem::path(run.java_home) / "bin" / "javac",
                                   "-J-XX:TieredStopAtLevel=1",
                                   "-proc:none",
                                   "-g",
                                   "-Xprefer:source",
                                   "-d",
                                   classes,
                                   "-cp",
                                   class_path,
                                   "-sourcepath",
                                   source.parent_path(),
                                   source};
  if (contains(run.arguments, "--enable-preview"))
    command.insert(command.end(), {"--enable-preview", "--source", std::to_string(run.release)});
  options.class_path.push_back(classes);
  options.source_path.push_back(source.parent_path());
  return output_of({command}).has_value();
}

}  // namespace

JavaVersion JavaVersion::parse(std::string_view output) {
  // openjdk version "1.8.0_412"
  // OpenJDK 64-Bit Server VM (fastdebug build 25-internal, mixed mode)
  constexpr std::string_view kOpening = " version \"";
  const std::size_t opening = output.find(kOpening);
  if (opening == std::string_view::npos) return {};
  output.remove_prefix(opening + kOpening.size());
  take_prefix(output, "1.");
  const int feature = take_integer<int>(output).value_or(0);
  return {.feature = feature, .debug = contains(output, "debug build") || contains(output, "debug,")};
}

std::vector<std::string> hotspot_flags(const Request& request, const std::filesystem::path& folder,
                                       JavaVersion version) {
  std::vector<std::string> flags{"-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation",
                                 "-XX:LogFile=" + (folder / "hotspot-%p.log").string()};
  const bool wants_graphs = !request.graphs.empty() && version.debug;
  if (wants_graphs || !request.machine_code.empty()) {
    // The log has a copy of all that the VM would print.
    flags.insert(flags.end(), {"-XX:-DisplayVMOutput", "-XX:CompileCommand=quiet"});
  }
  if (!request.machine_code.empty()) {
    flags.emplace_back("-XX:+DebugNonSafepoints");
    // Or "Loading hsdis library failed" lands in the program's output.
    if (version.feature > 17) flags.emplace_back("-Xlog:os=off");
    for (const std::string& function : request.machine_code) {
      flags.push_back("-XX:CompileCommand=print," + method_pattern(function));
    }
  }
  if (wants_graphs) {
    // Without a file, the VM would send the graphs to a port and abort if nothing listens there.
    flags.push_back("-XX:PrintIdealGraphFile=" + (trace_folder(folder) / "c2-graphs.xml").string());
    // Older JDKs set this only for a level that holds for every method.
    if (version.feature < 16) flags.emplace_back("-XX:+PrintIdealGraph");
    for (const std::string& function : request.graphs) {
      const std::string pattern = method_pattern(function);
      flags.push_back(
          version.feature >= 16
              ? fmt::format("-XX:CompileCommand=IGVPrintLevel,{},{}", pattern, request.graph_level)
              : fmt::format("-XX:CompileCommand=option,{},intx,IGVPrintLevel,{}", pattern, request.graph_level));
    }
  }
  return flags;
}

Result<std::vector<std::string>> jvm_flags(const Request& request, const std::filesystem::path& folder, bool is_java) {
  JavaVersion version;
  if (!request.machine_code.empty() || !request.graphs.empty()) {
    version = JavaVersion::parse(output_of({{likely_java(request), "-version"}}).value_or(""));
  }
  const bool must_have_graphs = is_java ? !request.graphs.empty() : std::ranges::any_of(request.graphs, is_java_name);
  if (must_have_graphs && !(version.debug && version.feature > 8)) {
    return fail(
        "{} is no debug build of JDK 9 or later, and only those write C2 graphs for chosen methods. Run a "
        "fastdebug JDK, or leave --graphs out.",
        likely_java(request));
  }
  return hotspot_flags(request, folder, version);
}

Notes LogBlanker::blank(bool also_unfinished) {
  Notes notes;
  for (const std::filesystem::path& log : files_named(folder_, kJvmLogPrefix, ".log")) {
    if (blanked_.contains(log)) continue;
    if (!also_unfinished && !contains(bytes_of(log, End::Front, 4 * limits::kMebibyte), "</vm_arguments>")) continue;
    if (const Result<> done = blank_jvm_log(log)) {
      blanked_.insert(log);
    } else {
      notes.push_back(done.error().message);
    }
  }
  return notes;
}

Paths parts_of_jvm_logs(const std::filesystem::path& folder) {
  Paths parts;
  for (const std::filesystem::path& log : files_named(folder, kJvmLogPrefix, ".log")) {
    if (is_running(jvm_process_of(log))) std::ranges::copy(parts_of(log), std::back_inserter(parts));
  }
  return parts;
}

std::size_t collect_jvm_logs(const std::filesystem::path& folder, preload::State state, Notes& notes) {
  std::map<JvmRole, Paths, std::greater<>> by_role;
  for (const std::filesystem::path& log : files_named(folder, kJvmLogPrefix, ".log"))
    by_role[role_of(log)].push_back(log);
  if (by_role.empty()) return 0;
  for (const auto& [role, logs] : by_role | std::views::drop(1))
    move_into(folder / kLaunchersSubfolder, with_samples(logs));
  for (const std::filesystem::path& log : by_role.begin()->second) {
    complete_jvm_log(log, !state.takes_details(), notes);
    if (has_samples(log) || state.phase == preload::Phase::Before || is_running(jvm_process_of(log))) continue;
    notes.push_back(
        fmt::format("The JVM with process id {} was not sampled: it did not get to run, could not load the agent, or "
                    "has its own use for SIGURG.",
                    jvm_process_of(log)));
  }
  return by_role.begin()->second.size();
}

void move_jvm_files(const std::filesystem::path& folder, const std::filesystem::path& subfolder) {
  for (const std::string_view prefix : {"hotspot-", "hs_c", "c2-"})
    move_into(subfolder, files_named(folder, prefix, ""));
}

Result<> keep_classes(const std::filesystem::path& folder, const ReadOptions& options) {
  Progress progress;
  LoadRequest request{.paths = files_named(folder, kJvmLogPrefix, ""), .options = options};
  std::erase_if(request.paths, [](const std::filesystem::path& file) { return bytes_of(file, End::Front, 1).empty(); });
  auto recording = load(request, progress);
  if (!recording || !(*recording)->jvm) return {};
  const std::filesystem::path compiled = folder / "compiled";
  bool has_compiled = false;
  for (const JvmRun& run : (*recording)->jvm->runs) has_compiled |= compile_again(run, compiled, request.options);
  if (has_compiled) recording = load(request, progress);
  std::error_code error;
  std::filesystem::remove_all(compiled, error);
  if (!recording) return {};
  // No copy is used before the index, which comes last, is there.
  for (const auto& [path, bytes] : sources::java_files_to_keep(**recording, folder)) {
    if (!write_file(path, bytes))
      return fail("The class files could not be copied into the recording, so it needs this build to stay as it is.");
  }
  for (const Finding& finding : (*recording)->findings) {
    if (!finding.function || (*recording)->jvm->methods[finding.function].class_status != ClassStatus::NotFound)
      continue;
    return fail(
        "The class file of {} is gone or is not on the class path, so the recording lacks its lines. Keep the file, "
        "and name its folder or jar with --classpath.",
        (*recording)->functions[finding.function].name);
  }
  return {};
}

}  // namespace jitlens::record
