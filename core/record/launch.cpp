#include "core/record/launch.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/record/flags.h"
#include "core/record/node.h"
#include "core/record/traces.h"

namespace jitlens::record {
namespace {

std::string program_name(const Request& request) {
  return std::filesystem::path(request.command.front()).filename().string();
}

/// After the user's own, which are kept.
void add_flags_to_variable(Launch& launch, const char* name, const std::vector<std::string>& flags,
                           std::string_view separator) {
  append_to_variable(launch, name, fmt::format("{}", fmt::join(flags, separator)), separator);
}

/// The one that the command names, or else the one that Maven and Gradle would take.
std::string likely_java(const Request& request) {
  if (program_name(request) == "java") return request.command.front();
  const std::string home = variable("JAVA_HOME");
  return home.empty() ? "java" : home + "/bin/java";
}

// Not on the command line, where the JVMs that the program forks would miss them.
Result<> add_hotspot_flags(Launch& launch, const Request& request, const std::filesystem::path& folder) {
  JavaVersion version;
  if (!request.machine_code.empty() || !request.graphs.empty()) {
    version = JavaVersion::parse(output_of({{likely_java(request), "-version"}}).value_or(""));
  }
  const bool must_have_graphs = program_of(request) == Program::Java
                                    ? !request.graphs.empty()
                                    : std::ranges::any_of(request.graphs, is_java_name);
  if (must_have_graphs && !(version.debug && version.feature > 8)) {
    return fail(
        "{} is no debug build of JDK 9 or later, and only those write C2 graphs for chosen methods. Run a "
        "fastdebug JDK, or leave --graphs out.",
        likely_java(request));
  }
  std::vector<std::string> flags = hotspot_flags(request, folder, version);
  // With compilers in the background, what gets compiled, and from which profile, differs from run to run.
  if (!contains(variable("JAVA_TOOL_OPTIONS"), "BackgroundCompilation")) flags.emplace_back("-Xbatch");
  // The log has the class path, but not the folder that it is relative to. The JVM takes quotes as a shell does.
  std::error_code error;
  flags.push_back(
      fmt::format("-Djitlens.dir='{}'", replace_all(std::filesystem::current_path(error).native(), "'", R"('"'"')")));
  add_flags_to_variable(launch, "JAVA_TOOL_OPTIONS", flags, " ");
  return {};
}

Result<Launch> chromium_launch(Launch launch, std::vector<std::string> flags, TemporaryFolder& temporary) {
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
  // A renderer in the sandbox cannot create its log.
  std::vector<std::string> added{"--no-sandbox", fmt::format("--js-flags={}", fmt::join(flags, ","))};
  if (!has_profile) {
    // Keeps the user's own profile away from a browser without a sandbox, and a running browser from taking the page.
    const Result<std::filesystem::path> parent = temporary.path();
    if (!parent) return fail(parent.error());
    added.insert(added.end(), {"--user-data-dir=" + (*parent / "profile").string(), "--no-first-run"});
  }
  launch.command.insert(launch.command.begin() + 1, added.begin(), added.end());
  return launch;
}

}  // namespace

Program program_of(const Request& request) {
  static constexpr std::array kJavaTools{"java",    "javac", "jshell", "mvn",    "mvnw", "gradle",
                                         "gradlew", "ant",   "sbt",    "kotlin", "scala"};
  const std::string name = program_name(request);
  if (name == "node" || name == "nodejs") return Program::Node;
  if (name == "deno") return Program::Deno;
  if (name == "chrome" || name == "chrome-headless-shell" || name == "chromium" || name == "chromium-browser" ||
      name.starts_with("google-chrome")) {
    return Program::Chromium;
  }
  return std::ranges::count(kJavaTools, name) > 0 ? Program::Java : Program::Other;
}

Result<Launch> prepare_launch(const Request& request, const std::filesystem::path& folder, TemporaryFolder& temporary) {
  const Program program = program_of(request);
  Launch launch{.command = request.command};
  keep_traces_apart(launch, folder);
  if (program == Program::Java || program == Program::Other) {
    if (const Result<> added = add_hotspot_flags(launch, request, folder); !added) return fail(added.error());
    if (program == Program::Java) return launch;
  }

  const Result<std::vector<std::string>> flags = v8_flags(request, folder);
  if (!flags) return fail(flags.error());
  if (program == Program::Chromium) return chromium_launch(std::move(launch), *flags, temporary);
  const Result<std::string> search_path = install_node_shim(request, folder);
  if (!search_path) return fail(search_path.error());
  if (program == Program::Node) {
    Result<Launch> node = node_launch(request, folder);
    if (!node) return node;
    launch = std::move(*node);
  }
  launch.environment.try_emplace("PATH", *search_path);
  add_flags_to_variable(launch, "DENO_V8_FLAGS", *flags, ",");
  return launch;
}

}  // namespace jitlens::record
