#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kSmallLoop =
    "> 1 Loop === 1 9 3 [[ 1 2 4 ]]\n> 2 If === 1 5 [[ 3 ]]\n> 3 IfTrue === 2 [[ 1 ]] #1\n"
    "> 4 Phi === 1 8 5 [[ 5 ]] #int\n> 5 AddI === _ 4 8 [[ 4 2 ]]\n";

std::vector<std::string> on_example(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"graph", project_path("resources/examples/c2-loop")});
  return arguments;
}

Finished run_on_example(std::vector<std::string> arguments) {
  return run_jitlens(on_example(std::move(arguments)));
}

json example_json(std::vector<std::string> arguments) {
  return json_of(on_example(std::move(arguments)));
}

TEST(GraphCommand, PrintsTheTableOfTheVm) {
  const Finished run =
      run_jitlens({"graph", "-", "--from", "1", "--to", "1", "--distance", "3", "--options=c+A"}, kSmallLoop);
  EXPECT_EQ(run.out,
            "dist apd dump\n---------------------------------------------\n"
            "   2   3    2  If  === 1 5  [[ 3 ]]\n   1   3    3  IfTrue  === 2  [[ 1 ]] #1\n   0   0    1  Loop  === 1 "
            "9 3  [[ 1 2 4 ]]\n");
  EXPECT_THAT(run.err, HasSubstr("does not list"));
}

TEST(GraphCommand, TellsCopiesOfOneCompilationApart) {
  const ScratchFolder folder;
  const std::string graphs = text_of(project_path("resources/examples/c2-loop/graphs.xml.xz"));
  folder.write("first.xml", graphs);
  folder.write("second.xml", replace_all(graphs, "After Parsing", "Parsed again"));
  EXPECT_THAT(run_jitlens({"list", "graphs", folder.path()}).out, HasSubstr("Work::replace #3 (2 of 2)"));
  const auto run = [&](const char* copy) {
    return run_jitlens({"graph", folder.path(), "--method", "Work.nested", "--copy", copy, "--format", "json"});
  };
  EXPECT_EQ(json::parse(run("1").out)["phase"], "After Parsing");
  EXPECT_EQ(json::parse(run("2").out)["phase"], "Parsed again");
  EXPECT_THAT(run("3").err, HasSubstr("has 2 copies of Work::nested #4"));
}

TEST(GraphCommand, GivesRowsAsJsonAndNoneWithoutAPath) {
  const auto rows = [](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"graph", "-"});
    arguments.insert(arguments.end(), {"--format", "json"});
    const Finished run = run_jitlens(arguments, kSmallLoop);
    EXPECT_EQ(run.status, 0) << run.err;
    return json::parse(run.out)["rows"];
  };
  EXPECT_EQ(rows({"--from", "4", "--distance", "1", "--options=-d"}), json::parse(R"([
      {"idx": 4, "name": "Phi", "category": "data", "dist": 0, "apd": null},
      {"idx": 5, "name": "AddI", "category": "data", "dist": 1, "apd": null}])"));
  EXPECT_EQ(rows({"--from", "4", "--to", "3", "--options=d"}), json::array());
  EXPECT_EQ(rows({"--from", "5", "--distance", "1", "--options="}).size(), 3U);
  EXPECT_EQ(rows({"--options=c"}).size(), 4U);
}

TEST(GraphCommand, ChoosesByCompilationAndPhase) {
  const json first = example_json({});
  EXPECT_EQ(first["method"], "static jint Work.replace(jobject, jbyte, jbyte)");
  EXPECT_EQ(first["phase"], "After Parsing");
  EXPECT_EQ(example_json({"--compile-id", "4", "--phase", "1"})["phase"], "Iter GVN 1");
  EXPECT_EQ(example_json({"--method", "nested", "--phase", "FINAL_CODE"})["compile_id"], 4);
}

TEST(GraphCommand, ListsLoopsChangesAndHistory) {
  const json loops = example_json({"--method", "nested", "--loops"})["rows"];
  ASSERT_EQ(loops.size(), 2U);
  EXPECT_EQ(loops[1]["depth"], 1);
  EXPECT_EQ(loops[1]["line"], 29);
  EXPECT_EQ(example_json({"--phase", "2", "--diff", "2"})["rows"], json::array());
  EXPECT_THAT(run_on_example({"--phase", "PhaseIdealLoop 2", "--diff", "0"}).out,
              testing::ContainsRegex("added +[0-9]+ +CountedLoop"));
  EXPECT_THAT(run_on_example({"--history", "42"}).out, HasSubstr("LoadRange → loadRange"));
}

TEST(GraphCommand, LaysOutAndExports) {
  const ScratchFolder folder;
  const json rows = example_json({"--layout", "--export", folder.path() / "g.svg"})["rows"];
  EXPECT_EQ(rows.size(), 125U);
  for (const json& row : rows) EXPECT_GT(row.at("width"), 0);
  EXPECT_THAT(text_of(folder.path() / "g.svg"), HasSubstr(">42 LoadRange<"));
  EXPECT_EQ(run_on_example({"--phase", "Final", "--blocks", "--export", folder.path() / "g.png"}).status, 0);
  EXPECT_GT(std::filesystem::file_size(folder.path() / "g.png"), 10'000U);
}

TEST(GraphCommand, NamesWhatIsWrong) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"--from", "99999"}, "no node 99999"},
           {{"--from", "x"}, "a node's number"},
           {{"--from", "0", "--distance", "-1"}, "--distance"},
           {{"--to", "3"}, "--from"},
           {{"--options=q"}, "does not know"},
           {{"--compile-id", "77"}, "Work::replace #3"},
           {{"--phase", "99"}, "no phase 99"},
           {{"--phase=-1"}, "no phase -1"},
           {{"--export", "g.pdf"}, ".svg or .png"},
           {{"--export", "/no/such/folder/g.svg"}, "/no/such/folder"}}) {
    const Finished run = run_on_example(arguments);
    EXPECT_EQ(run.status, 2) << message;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
  EXPECT_THAT(run_jitlens({"graph", "--options=h"}).out, HasSubstr("follow outputs"));
}

TEST(GraphCommand, ALoopIsAtItsOwnStatement) {
  const json loops = example_json({"--method", "nested", "--phase", "7", "--loops"});
  EXPECT_THAT(loops.dump(), HasSubstr(R"("idx":358,"kind":"counted","line":28)"));
  EXPECT_THAT(loops.dump(), HasSubstr(R"("idx":554,"kind":"counted, pre","line":29)"));
}

TEST(GraphCommand, SaysWhyAControlQueryStopsAtAMachineBranch) {
  const auto query = [](const char* options) {
    return run_on_example({"--phase", "9", "--from", "172", "--to", "172", options});
  };
  EXPECT_THAT(query("--options=c+A").err, HasSubstr("category other"));
  EXPECT_THAT(query("--options=co+A").out, HasSubstr("jmpDir"));
}

}  // namespace
}  // namespace jitlens::test
