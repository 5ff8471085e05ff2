#include <gmock/gmock.h>

#include "tests/commands/record/workshop.h"
#include "tests/support/loading.h"

namespace jitlens::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// Each turn makes two shapes that no object had before.
constexpr const char* kEndlessShapes = R"(
  function make(n) { class Row { constructor() { this.n = n; } } return new Row(); }
  let sum = 0;
  for (let n = 0; n < process.argv[2]; n++) sum += make(n).n;)";

class RecordingSize : public testing::Test, protected Workshop {
 protected:
  Finished record_shapes(std::vector<std::string> options, const std::string& turns) const {
    options.insert(options.begin(), {"record", "--no-open", "-o", beside("run")});
    options.insert(options.end(), {"--", "node", write("shapes.js", kEndlessShapes), turns});
    return jitlens(options);
  }

  json summary() const { return json::parse(jitlens({"summary", beside("run"), "--format", "json"}).out); }

  static std::vector<std::string> problems_of(const json& summary) {
    std::vector<std::string> kinds;
    for (const json& problem : summary["problems"]) kinds.push_back(problem["kind"]);
    return kinds;
  }
};

TEST_F(RecordingSize, EndlessShapesAreThinnedAndStillExplained) {
  ASSERT_EQ(record_shapes({}, "400000").status, 0);
  const json run = summary();
  EXPECT_THAT(problems_of(run), Contains("thinned"));
  EXPECT_TRUE(run["complete"]);
  EXPECT_LT(run["counts"]["map_create"], 200'000);
  EXPECT_EQ(list_json(*load_files({beside("run")}), "findings").at(0)["kind"], "class_per_call");
}

TEST_F(RecordingSize, AFullRecordingHasEveryShape) {
  ASSERT_EQ(record_shapes({"--full"}, "10000").status, 0);
  const json run = summary();
  EXPECT_THAT(problems_of(run), Not(Contains("thinned")));
  EXPECT_GT(run["counts"]["map_create"], 20'000);
}

TEST_F(RecordingSize, PastItsLimitTheProgramRunsOnAndTheRecordingSaysSo) {
  const Finished recorded = record_shapes({"--full", "--max-size", "15MB"}, "200000");
  EXPECT_EQ(recorded.status, 0);
  EXPECT_THAT(recorded.err, HasSubstr("passed --max-size"));
  const json run = summary();
  EXPECT_THAT(problems_of(run), Contains("too_large"));
  EXPECT_FALSE(run["complete"]);
  EXPECT_LT(run["counts"]["map_create"], 200'000);
}

TEST_F(RecordingSize, AJvmsLogIsBoundedToo) {
  write("Main.java", "class Main {}");
  const auto size_with = [&](const std::string& limit) {
    std::filesystem::remove_all(beside("run"));
    // That compiles thousands of methods.
    EXPECT_EQ(jitlens({"record", "--no-open", "-o", beside("run"), "--max-size", limit, "--", "javac", "-J-Xcomp",
                       "-J-XX:TieredStopAtLevel=1", "Main.java"})
                  .status,
              0);
    return file_size(beside("run") / names_in(beside("run")).at(0));
  };
  const std::uintmax_t whole = size_with("1GB");
  EXPECT_LT(size_with("1MB"), whole / 2);
  EXPECT_THAT(problems_of(summary()), testing::AllOf(Contains("too_large"), Not(Contains("bad_record"))));
}

TEST_F(RecordingSize, AnEmptyScriptLeavesNodesOwnTextsOut) {
  ASSERT_EQ(record("run", {"node", write("empty.js", "")}).status, 0);
  EXPECT_LT(file_size(beside("run") / names_in(beside("run")).at(0)), 3'000'000U);
}

TEST_F(RecordingSize, AShapeThatWasMadeDuringAPauseIsNotTakenForADeadOne) {
  write("late.js", R"(
    function churn(n) { class Old { constructor() { this.old = n; } } return new Old(); }
    function fresh(n) { class Young { constructor() { this.young = n; } } return new Young(); }
    const kept = [];
    for (let n = 0; n < 50000; n++) churn(n);
    gc();
    for (let n = 0; n < 50000; n++) kept.push(fresh(n));
    setTimeout(function read() { let sum = 0; for (const item of kept) sum += item.young; }, 500);)");
  ASSERT_EQ(record("run", {"node", "--expose-gc", "late.js"}).status, 0);
  std::size_t sites = 0;
  for (const json& site : list_json(*load_files({beside("run")}), "sites")) {
    if (site["function"] != "read") continue;
    ++sites;
    EXPECT_THAT(site["shapes"].dump(), Not(HasSubstr("\"old\"")));
  }
  EXPECT_GT(sites, 0U);
}

TEST_F(RecordingSize, ARunnersOwnProcessIsSetAside) {
  write("node_modules/jest/main.js", "require('child_process').fork(__dirname + '/worker.js');");
  write("node_modules/jest/worker.js", "require('../../sum.test.js');");
  write("sum.test.js", "function first(list) { return list.length; } for (let n = 0; n < 100; n++) first([n]);");
  ASSERT_EQ(record("run", {"node", "node_modules/jest/main.js"}).status, 0);
  EXPECT_EQ(names_in(beside("run") / "launchers").size(), 1U);
  EXPECT_THAT(list_json(*load_files({beside("run")}), "sites").dump(), HasSubstr("first"));
}

TEST_F(RecordingSize, ShapesOfHundredsOfPropertiesAreWholeWithoutTheirTexts) {
  write("wide.js", R"(
    const fields = Array.from({ length: 400 }, (_, index) => `this.p${index} = 1;`).join('');
    const all = ['a', 'b', 'c', 'd', 'e', 'f'].map((last) => new (new Function(`${fields} this.${last} = 1;`))());
    function firstOf(item) { return item.p0; }
    for (let n = 0; n < 1000; n++) firstOf(all[n % 6]);)");
  ASSERT_EQ(record("run", {"node", "wide.js"}).status, 0);
  std::vector<std::string> last_properties;
  for (const json& site : list_json(*load_files({beside("run")}), "sites")) {
    if (site["function"] != "firstOf") continue;
    for (const json& shape : site["shapes"]) {
      ASSERT_EQ(shape["properties"].size(), 401) << shape;
      last_properties.push_back(shape["properties"].back());
    }
  }
  EXPECT_THAT(last_properties, testing::IsSupersetOf({"a", "b", "c", "d", "e"}));
}

}  // namespace
}  // namespace jitlens::test
