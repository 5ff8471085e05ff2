#include "core/record/flags.h"

#include "core/base/text.h"
#include "core/record/system/places.h"
#include "core/record/traces.h"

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

/// "total" in any class, and "Cart::total" in any package.
std::string method_pattern(const std::string& function) {
  if (!is_java_name(function)) return "*::" + function;
  return contains(function, ".") || function.starts_with('*') ? function : "*" + function;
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

}  // namespace jitlens::record
