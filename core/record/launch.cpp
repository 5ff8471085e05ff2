#include "core/record/launch.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/record/hotspot.h"
#include "core/record/library.h"
#include "core/record/v8.h"
#include "core/record/watch.h"

namespace jitlens::record {
namespace {

bool has_sandbox(const Request& request) {
  return program_of(request) == Program::Chromium && std::ranges::count(request.command, "--no-sandbox") == 0;
}

}  // namespace

Program program_of(const Request& request) {
  const std::string name = request.program_name();
  if (name == "node" || name == "nodejs") return Program::Node;
  if (name == "deno") return Program::Deno;
  if (is_one_of(name, {"chrome", "chrome-headless-shell", "chromium", "chromium-browser"}) ||
      name.starts_with("google-chrome")) {
    return Program::Chromium;
  }
  const bool is_java =
      is_one_of(name, {"java", "javac", "jshell", "mvn", "mvnw", "gradle", "gradlew", "ant", "sbt", "kotlin", "scala"});
  return is_java ? Program::Java : Program::Other;
}

Result<Launch> prepare_launch(const Request& request, const std::filesystem::path& folder, LibraryFolder& temporary) {
  const Program program = program_of(request);
  if (has_sandbox(request) && !request.graphs.empty()) {
    return fail(
        "Chromium's sandbox lets no page create the files of graphs, and jitlens never turns it off. Leave --graphs "
        "out, or add --no-sandbox to the command and open only pages that you trust.");
  }
  Result<Launch> launch = Launch{.command = request.command};
  LibrarySettings settings{.folder = folder,
                           .state = first_state(request),
                           .is_steady = request.is_steady,
                           .is_full = request.is_full,
                           .opens_sandboxed_logs = has_sandbox(request)};
  if (program == Program::Java || program == Program::Other) {
    const Result<std::vector<std::string>> flags = jvm_flags(request, folder, program == Program::Java);
    if (!flags) return fail(flags.error());
    settings.jvm_flags = *flags;
  }
  if (program != Program::Java) {
    const Result<std::vector<std::string>> flags = v8_flags(request, folder);
    if (!flags) return fail(flags.error());
    if (program == Program::Chromium) {
      launch = chromium_launch(*launch, *flags, temporary);
    } else {
      settings.v8_flags = *flags;
    }
  }
  if (!launch) return launch;
  const Result<std::filesystem::path> library =
      temporary.path().and_then([&](const std::filesystem::path& place) { return install_library(settings, place); });
  if (!library) return fail(library.error());
  preload_library(*launch, *library);
  return launch;
}

}  // namespace jitlens::record
