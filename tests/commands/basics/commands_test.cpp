#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens {
namespace {

using test::run_jitlens;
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
