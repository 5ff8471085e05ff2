#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/base/text.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens {
namespace {

using test::run_jitlens;
using test::sample;
using testing::HasSubstr;
using testing::StartsWith;

std::string example() {
  return test::project_path("resources/examples/javascript/cart.log.xz");
}

TEST(Summary, IsTheSameFromACompressedFileAndFromAPipe) {
  const auto from_file = nlohmann::json::parse(run_jitlens({"summary", example(), "--format", "json"}).out);
  const auto from_pipe =
      nlohmann::json::parse(run_jitlens({"summary", "-", "--format=json"}, test::text_of(example())).out);
  EXPECT_EQ(from_file["runtime"], "v8");
  EXPECT_GT(from_file["counts"]["ic"], 0);
  EXPECT_EQ(from_file["counts"], from_pipe["counts"]);
}

TEST(Summary, ReadsAnArchivedRecordingAsItsFolder) {
  const test::ScratchFolder folder;
  folder.write("run/v8.log", sample("v8-log/area.log"));
  folder.write("run/java/shop.log", sample("hotspot-xml/shop.log"));
  const std::string archive = test::run_program({"tar", "-cC", folder.path(), "run/java", "run/v8.log"}).out;
  const auto summary =
      nlohmann::json::parse(run_jitlens({"summary", folder.write("run.tar", archive), "--format", "json"}).out);
  EXPECT_EQ(summary["runtime"], "v8");
  EXPECT_EQ(summary["inputs"].size(), 1);
}

TEST(Summary, ReadsALogAtTheEndOfAJobsOutput) {
  const auto counts = [](const std::string& text) {
    return nlohmann::json::parse(run_jitlens({"summary", "-", "--format", "json"}, text).out)["counts"];
  };
  for (const char* const name : {"v8-log/area.log", "hotspot-xml/shop.log"}) {
    const std::string log = sample(name);
    std::string output;
    for (int line = 0; line < 12; ++line) output += "Setting up the job\n";
    for (const std::string_view line : split(log, '\n'))
      output.append("2027-01-02T03:04:05.1234567Z ").append(line) += '\n';
    EXPECT_EQ(counts(output), counts(log)) << name;
  }
}

TEST(Summary, OpensWithTheFindings) {
  EXPECT_THAT(run_jitlens({"summary", example()}).out,
              testing::ContainsRegex("Findings\n.*Same properties in another order"));
}

TEST(List, HidesTheRuntimeUnlessAskedForAll) {
  const auto count = [](const std::vector<std::string>& arguments) {
    return nlohmann::json::parse(run_jitlens(arguments).out).size();
  };
  const std::size_t own = count({"list", "functions", example(), "--format", "json"});
  EXPECT_GT(count({"list", "functions", example(), "--format", "json", "--all"}), own);
  EXPECT_EQ(count({"list", "functions", example(), "--format", "json", "--top", "2"}), 2);
  EXPECT_EQ(count({"list", "graphs", example(), "--format", "json"}), 0);
}

TEST(List, WritesCsv) {
  EXPECT_THAT(run_jitlens({"list", "functions", example(), "--format", "csv"}).out, StartsWith("name,script,line,"));
}

TEST(Annotate, UnderlinesEachAccessWithItsVerdict) {
  EXPECT_THAT(
      run_jitlens({"annotate", example(), "--source", "cart.js"}).out,
      HasSubstr(
          "|     sum += item.price * item.quantity;\n             |                 ^^^^^ Megamorphic: 5 shapes\n"));
}

TEST(Inlining, NamesNoFlagOfHotSpotForJavaScript) {
  EXPECT_THAT(run_jitlens({"inlining", "-"}, sample("cpuprofile/area.cpuprofile")).out,
              testing::AllOf(HasSubstr("no inlined calls"), testing::Not(HasSubstr("-XX:"))));
}

TEST(BadCalls, GetOneMessageAndStatusTwo) {
  const test::ScratchFolder folder;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"summary", folder.path() / "absent.log"}, "absent.log: No such file"},
      {{"summary", folder.write("empty.log", "")}, "empty.log is empty"},
      {{"summary", folder.write("poem.txt", "Roses are red,\nviolets are blue\n")}, "poem.txt is not in a format"},
      {{"summary", folder.path()}, "holds no file"},
      {{"summary"}, "INPUT is required"},
      {{"summary", example(), "--path-map", "old"}, "OLD=NEW"},
      {{"list", "nonsense", example()}, "no list named nonsense"},
      {{"annotate", example(), "--source", "absent.js"}, "no source named absent.js"}};
  for (const auto& [arguments, message] : cases) {
    const test::Finished finished = run_jitlens(arguments);
    EXPECT_EQ(finished.status, 2) << message;
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(finished.err, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
  }
}

}  // namespace
}  // namespace jitlens
