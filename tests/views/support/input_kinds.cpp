#include "tests/views/support/input_kinds.h"

#include <map>

#include "core/base/text.h"
#include "tests/core/graph/graphs.h"
#include "tests/support/kernels.h"
#include "tests/support/process.h"
#include "tests/support/texts.h"

namespace jitlens::test {
namespace {

constexpr std::string_view kHotScript = R"(function square(x) { return x * x; }
function sum(a) {
  let s = 0;
  for (let i = 0; i < a.length; i++) s += square(a[i]);
  return s;
}
%PrepareFunctionForOptimization(square); %PrepareFunctionForOptimization(sum);
sum([1, 2]); sum([3]); %OptimizeFunctionOnNextCall(sum); sum([4]);
for (const end = Date.now() + 100; Date.now() < end;) sum(Array(999).fill(2));
)";

std::filesystem::path example(std::string_view relative) {
  return project_path("resources/examples") / relative;
}

ReadOptions shop_options() {
  return {.class_path = {example("java/classes")}, .source_path = {example("java/src")}};
}

LoadRequest as_log(const ScratchFolder& folder, std::string_view text, ReadOptions options = {}) {
  return {.paths = {folder.write("input.log", text)}, .options = std::move(options)};
}

LoadRequest run_hot_script(const ScratchFolder& folder, const char* flag, const char* option, const char* result) {
  output_of(
      {"env", "-C", folder.path(), "node", "--allow-natives-syntax", flag, option, folder.write("sum.js", kHotScript)});
  return {.paths = {folder.path() / result}};
}

LoadRequest inlining_text(const ScratchFolder& folder) {
  return as_log(folder,
                output_of({"java", "-Xbatch", "-XX:+UnlockDiagnosticVMOptions", "-XX:+PrintCompilation",
                           "-XX:+PrintInlining", "-cp", example("java/classes"), "shop.Shop"}),
                shop_options());
}

// Only a debug build of the JDK replays. The rerun inlines `help` at a call where the original did not.
LoadRequest replay(const ScratchFolder& folder) {
  const std::string tree = replace_all(
      "9    5    b        A::run (20 bytes)\n|@ 1   A::often (16 bytes)   YES\n|  @ 8   A::help (65 bytes)   YES\n"
      "|@ 5   A::seldom (16 bytes)   YES\n|  @ 8   A::help (65 bytes)   ",
      "|", std::string(28, ' '));
  return {.paths = {folder.write("first.txt", replace_all(tree + "too big\n", "YES", "inline (hot)")),
                    folder.write("again.txt", replace_all(tree + "YES\n", "YES", "force inline by ciReplay")),
                    folder.write("replay.log",
                                 "compile A run ()V -1 4 inline 4 0 -1 A run ()V 1 1 A often ()V 2 8 A help ()V 1 5 A "
                                 "seldom ()V\n")}};
}

LoadRequest v8_log(const ScratchFolder& folder) {
  return as_log(folder, example_log());
}

const std::map<std::string, LoadRequest (*)(const ScratchFolder&)>& sample_makers() {
  using Folder = const ScratchFolder&;
  static const std::map<std::string, LoadRequest (*)(Folder)> makers{
      {"V8Log", v8_log},
      {"Comparison", v8_log},
      {"CpuProfile",
       [](Folder in) { return run_hot_script(in, "--cpu-prof", "--cpu-prof-name=sum.json", "sum.json"); }},
      {"TurboFanJson",
       [](Folder in) { return run_hot_script(in, "--trace-turbo", "--trace-turbo-filter=sum", "turbo-sum-0.json"); }},
      {"HotSpotXml", [](Folder in) { return as_log(in, text_of(example("java/shop.log.xz")), shop_options()); }},
      {"InliningText", inlining_text},
      {"Replay", replay},
      {"PrintAssembly",
       [](Folder in) { return as_log(in, text_of(kernels_path("x86-jdk17.txt")), {.source_path = {kernels_path()}}); }},
      {"OptoAssembly", [](Folder in) { return as_log(in, text_of(kernels_path("opto.txt"))); }},
      {"GraphXml",
       [](Folder in) {
         return as_log(in, text_of(example("c2-loop/graphs.xml.xz")), {.source_path = {example("c2-loop")}});
       }},
      {"GraphText", [](Folder in) { return as_log(in, kCountedLoop); }}};
  return makers;
}

}  // namespace

std::vector<std::string> input_kinds() {
  if (qEnvironmentVariableIsSet("JITLENS_INPUT")) return {"Given"};
  std::vector<std::string> kinds;
  std::ranges::copy(std::views::keys(sample_makers()), std::back_inserter(kinds));
  return kinds;
}

SampleInput::SampleInput(std::string kind)
    : kind_(std::move(kind)),
      request_(kind_ == "Given" ? LoadRequest{.paths = {qgetenv("JITLENS_INPUT").toStdString()}}
                                : sample_makers().at(kind_)(folder_)) {}

void SampleInput::open_in(WindowDriver& driver) const {
  driver.open(request_);
  if (kind_ != "Comparison") return;
  // The same run, stopped before the program got hot.
  const std::string& log = example_log();
  Q_EMIT driver.host().compare_with(load_text(log.substr(0, log.find("\ncode-deopt,") + 1)));
  settle();
}

}  // namespace jitlens::test
