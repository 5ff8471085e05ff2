#include <gmock/gmock.h>

#include <map>

#include "core/base/text.h"
#include "tests/core/profile/profile_reading.h"
#include "tests/support/loading.h"
#include "tests/support/made_profile.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/texts.h"

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Pair;

constexpr std::string_view kSumSource = "function sum(list) {\n  let all = 0;\n  for (x of list) all += x;\n}\n";

std::string sum_profile(const std::string& url = "file:///app/sum.js") {
  const std::string stack = fmt::format("@{0}:1:1 sum@{0}:1:13", url);
  return made_profile({{stack, 6, 3}, {"(garbage_collector)", 2}, {stack, 1, 2}, {stack + " push", 3}, {"(idle)", 5}});
}

TEST(CpuProfile, ChargesNativeCodeToItsCallerAndLeavesOutTheCollector) {
  const auto recording = load_text(sum_profile());
  EXPECT_EQ(recording->count("tick"), 17U);
  EXPECT_EQ(recording->profile.charged_ticks, 10U);
  EXPECT_EQ(function_named(*recording, "sum").self_ticks, 10U);
  EXPECT_EQ(function_named(*recording, "(top level)").self_ticks, 0U);
  EXPECT_EQ(function_named(*recording, "(top level)").total_ticks, 10U);
  EXPECT_EQ(recording->profile.ticks.back().time, 17'000);
  EXPECT_EQ(recording->profile.ticks.back().activity, Activity::Idle);
  EXPECT_THAT(line_ticks(*recording, "/app/sum.js"), ElementsAre(Pair(1, 3), Pair(2, 1), Pair(3, 6)));
}

TEST(CpuProfile, ABurstOfDeoptsIsNoTime) {
  const auto recording = load_text(R"json({"nodes": [
    {"id": 1, "callFrame": {"functionName": "(root)", "url": "", "lineNumber": -1}, "hitCount": 0, "children": [2, 3]},
    {"id": 2, "callFrame": {"functionName": "work", "url": "/a.js", "lineNumber": 1, "columnNumber": 0}, "hitCount": 3},
    {"id": 3, "callFrame": {"functionName": "odd", "url": "/a.js", "lineNumber": 5, "columnNumber": 0}, "hitCount": 0}],
    "startTime": 0, "endTime": 3000, "samples": [2, 3, 3, 3, 3, 3, 3, 3, 3, 2, 2],
    "timeDeltas": [1000, 5, 5, 5, 5, 5, 5, 5, 5, 960, 1000]})json");
  EXPECT_EQ(function_named(*recording, "work").self_ticks, 3U);
  EXPECT_EQ(recording->profile.charged_ticks, 3U);
  EXPECT_EQ(recording->profile.interval, 1000);
}

TEST(CpuProfile, ShowsTheSourceFromDiskThroughThePathMap) {
  const ScratchFolder folder;
  folder.write("sum.js", kSumSource);
  EXPECT_THAT(source_of(*load_text(sum_profile()), "sum.js").error().message, HasSubstr("--path-map"));
  const auto recording = load_text(sum_profile("https://example.test/js/sum.js"),
                                   {.path_map = {{"https://example.test/js", folder.path()}}});
  EXPECT_EQ(source_of(*recording, "sum.js").value().text(), kSumSource);
}

TEST(CpuProfile, RefusesSourceThatHasChangedOrIsNoFile) {
  const ScratchFolder folder;
  const std::string path = folder.write("sum.js", "'use strict';\n" + std::string(kSumSource));
  EXPECT_THAT(source_of(*load_text(sum_profile(path)), "sum.js").error().message, HasSubstr("not the text that ran"));
  EXPECT_FALSE(source_of(*load_text(sum_profile(folder.path())), folder.path().string()));
}

TEST(CpuProfile, FollowsASourceMapOnDisk) {
  const ScratchFolder folder;
  const std::string path = folder.write("sum.js", std::string(kSumSource) + "//# sourceMappingURL=sum.js.map\n");
  // Lines 1 to 3 come from lines 11 to 13.
  folder.write("sum.js.map", R"({"version":3,"sources":["sum.ts"],"names":[],"mappings":"AAUA;EACA;EACA"})");
  const auto recording = load_text(sum_profile(path));
  EXPECT_EQ(function_named(*recording, "sum").location.original.line, 11U);
  EXPECT_THAT(line_ticks(*recording, "sum.ts"), ElementsAre(Pair(11, 3), Pair(12, 1), Pair(13, 6)));
}

TEST(CpuProfile, SaysThatOneMovedFunctionAmongManyIsAnotherText) {
  const ScratchFolder folder;
  const std::string path =
      folder.write("a.js", "function a() {}\nfunction b() {}\nfunction c() {}\nfunction d() {}\n\n");
  const auto recording =
      load_text(made_profile({{fmt::format("a@{0}:1:11 b@{0}:2:11 c@{0}:3:11 d@{0}:4:11 e@{0}:5:11", path)}}));
  EXPECT_FALSE(source_of(*recording, "a.js"));
  EXPECT_THAT(recording->problems.all(), Contains(Field(&Problem::message, HasSubstr("are not the file's"))));
}

TEST(CpuProfile, SaysThatAFileWasSavedAfterIt) {
  const ScratchFolder folder;
  const std::filesystem::path source = folder.write("sum.js", kSumSource);
  const std::filesystem::path profile = folder.write("sum.cpuprofile", sum_profile(source));
  EXPECT_THAT(load_files({profile})->problems.all(), testing::IsEmpty());
  last_write_time(source, last_write_time(profile) + std::chrono::minutes(1));
  EXPECT_THAT(load_files({profile})->problems.all(), ElementsAre(Field(&Problem::message, HasSubstr("saved after"))));
}

TEST(CpuProfile, GivesNoGeneratedLineUnderTheNameOfTypeScript) {
  const ScratchFolder folder;
  const std::string path = folder.write("sum.ts", "// Adds up.\n" + std::string(kSumSource));
  const auto recording = load_text(sum_profile(path));
  EXPECT_EQ(recording->scripts[function_named(*recording, "sum").location.shown().script].name, path + " (as it ran)");

  const auto from_deno = load_text(made_profile({{"boot@ext:core/01_core.js:9:3 sum@" + path + ":2:10", 5, 4}}));
  EXPECT_THAT(line_ticks(*from_deno, "sum.ts"), ElementsAre(Pair(2, 5)));
}

TEST(CpuProfile, ReadsTheOldFormWhoseLinesCountFromOne) {
  const std::string whole = sample("cpuprofile/head.cpuprofile");
  const auto recording = load_text(whole);
  const Function& width = function_named(*recording, "width");
  EXPECT_EQ(width.self_ticks, 3U);
  EXPECT_EQ(width.location.logged.line, 2U);
  EXPECT_EQ(width.location.logged.column, 15U);
  EXPECT_EQ(function_named(*recording, "area").total_ticks, 5U);
  EXPECT_EQ(recording->profile.ticks.back().time, 5000);

  const auto cut = load_text(whole.substr(0, whole.find(R"("id":3)")));
  EXPECT_FALSE(cut->complete);
  EXPECT_EQ(function_named(*cut, "width").self_ticks, 3U);
}

TEST(CpuProfile, WeighsProfilesOfDifferentRatesByTheirTime) {
  const ScratchFolder folder;
  folder.write("slow.cpuprofile", made_profile({{"slow@/a.js:2:1", 100}}));
  folder.write("fast.cpuprofile", replace_all(made_profile({{"fast@/a.js:9:1", 500}}), "1000", "100"));
  const auto recording = load_files({folder.path()});
  EXPECT_EQ(recording->profile.interval, 1000);
  EXPECT_EQ(function_named(*recording, "slow").self_ticks, 100U);
  EXPECT_EQ(function_named(*recording, "fast").self_ticks, 50U);
}

TEST(CpuProfile, OpensEveryCut) {
  const std::string whole = sum_profile();
  for (std::size_t size = whole.find("callFrame") + 10; size < whole.size(); ++size) {
    const auto recording = load_text(whole.substr(0, size));
    EXPECT_FALSE(recording->complete) << size;
    EXPECT_LE(recording->profile.ticks.size(), 17U) << size;
    if (size > whole.find("startTime")) EXPECT_EQ(recording->profile.charged_ticks, 10U) << size;
  }
}

TEST(CpuProfile, ReadsWhatTheInspectorAndTracingWrite) {
  const auto wrapped = load_text(R"({"id":3,"result":{"profile":)" + sum_profile() + "}}");
  EXPECT_EQ(wrapped->profile.charged_ticks, 10U);
  const auto by_parent = load_text(R"json({"nodes":[
      {"id":7,"parent":1,"callFrame":{"functionName":"f","url":"a.js","lineNumber":4,"columnNumber":2}},
      {"id":1,"callFrame":{"functionName":"(root)"}}], "samples":[7,7,7], "timeDeltas":[100.4,-300,500]})json");
  EXPECT_EQ(function_named(*by_parent, "f").self_ticks, 3U);
  EXPECT_THAT(by_parent->profile.ticks,
              ElementsAre(Field(&Tick::time, 100), Field(&Tick::time, 0), Field(&Tick::time, 300)));
}

TEST(CpuProfile, LeavesOutCyclesAndStraySamples) {
  const auto recording = load_text(R"({"nodes":[
      {"id":1,"callFrame":{"functionName":"f","url":"a.js","lineNumber":4,"columnNumber":2}},
      {"id":2,"callFrame":{},"children":[3]}, {"id":3,"callFrame":{},"children":[2]}],
      "samples":[1,2,99], "timeDeltas":[1,1,1]})");
  EXPECT_EQ(recording->profile.ticks.size(), 1U);
  EXPECT_THAT(recording->problems.all(), Contains(Field(&Problem::kind, ProblemKind::BadRecord)));
}

TEST(CpuProfile, RefusesWhatItCannotUse) {
  EXPECT_THAT(load_error(R"({"nodes":[{"id":1,"callFrame":{]}}]})"), HasSubstr("not valid JSON"));
  EXPECT_THAT(load_error(R"({"nodes":[{"id":1,"callFrame":{},"hitCount":2000000000}]})"), HasSubstr("more than"));
  EXPECT_THAT(load_error(R"({"head":{"callFrame":{},"selfSize":0,"children":[]}})"), HasSubstr("not in a format"));
}

class ProfileWithLog : public testing::Test {
 protected:
  std::shared_ptr<const Recording> open_both(const std::string& log) const {
    folder_.write("v8.log", log);
    folder_.write("cart.cpuprofile", made_profile({{"@file:///shop/cart.js:1:1 total@file:///shop/cart.js:5:15", 90, 9},
                                                   {"@file:///shop/cart.js:1:1", 10, 40}}));
    return load_files({folder_.path()});
  }

  ScratchFolder folder_;
};

TEST_F(ProfileWithLog, IsNotCountedOnTopOfTheLogsTicks) {
  const auto alone = load_text(example_log());
  const auto both = open_both(example_log());
  EXPECT_EQ(both->profile.ticks.size(), alone->profile.ticks.size());
  EXPECT_EQ(function_named(*both, "total").self_ticks, function_named(*alone, "total").self_ticks);
  EXPECT_THAT(both->problems.all(), Contains(Field(&Problem::kind, ProblemKind::TwoProfiles)));
}

TEST_F(ProfileWithLog, GivesTimeToTheFunctionsAndSitesOfALogWithoutTicks) {
  const std::string& log = example_log();
  std::string without_ticks;
  for (const std::string_view line : split(log, '\n')) {
    if (!line.starts_with("tick,")) without_ticks.append(line).append("\n");
  }
  const auto both = open_both(without_ticks);
  EXPECT_EQ(both->functions.size(), load_text(log)->functions.size());
  const Function& total = function_named(*both, "total");
  EXPECT_EQ(total.self_ticks, 90U);
  EXPECT_EQ(total.tier, Tier::TurboFan);
  ASSERT_FALSE(both->findings.empty());
  EXPECT_EQ(both->findings[FindingId(0)].location.logged.line, 9U);
}

TEST(CpuProfile, AgreesWithWhatNodeWrites) {
  const ScratchFolder folder;
  const std::string program = folder.write("spin.js",
                                           "function spin() {\n  const end = Date.now() + 150;\n"
                                           "  while (Date.now() < end);\n}\nspin();\n");
  const std::filesystem::path file = folder.path() / "spin.cpuprofile";
  ASSERT_EQ(
      run_program({"node", "--cpu-prof", "--cpu-prof-dir", folder.path(), "--cpu-prof-name", file.filename(), program})
          .status,
      0);
  const auto recording = load_files({file});
  EXPECT_EQ(recording->profile.ticks.size(), nlohmann::json::parse(text_of(file))["samples"].size());
  EXPECT_GT(function_named(*recording, "spin").total_ticks, 0U);
  EXPECT_EQ(function_named(*recording, "spin").location.logged.column, 14U);
  EXPECT_TRUE(source_of(*recording, "spin.js"));
}

TEST(CpuProfile, CountsTheCorpusSamplesOfEachFunction) {
  SKIP_WITHOUT_CORPUS();
  for (const std::filesystem::path& file : corpus_files("v8/json", ".cpuprofile.xz")) {
    const auto recording = load_files({file});
    const nlohmann::json json = nlohmann::json::parse(text_of(file));
    std::map<std::string, std::uint32_t> expected;
    for (const nlohmann::json& node : json["nodes"]) {
      const std::string name = node["callFrame"]["functionName"];
      if (name.starts_with("sum")) expected[name] += std::ranges::count(json["samples"], node["id"]);
    }
    ASSERT_FALSE(expected.empty());
    for (const auto& [name, samples] : expected)
      EXPECT_EQ(function_named(*recording, name).self_ticks, samples) << name;
  }
}

TEST(CpuProfileTotals, CountARecursiveFunctionOnceOnEachStack) {
  const auto recording = test::load_text(test::made_profile({{"a@/a.js:2:1 b@/a.js:3:1 a@/a.js:2:1 b@/a.js:3:1", 5},
                                                             {"a@/a.js:2:1", 3},
                                                             {"c@/a.js:4:1 native b@/a.js:3:1", 2}}));
  std::map<std::string_view, std::uint32_t> totals;
  for (const Function& function : recording->functions) totals[function.name] = function.total_ticks;
  EXPECT_THAT(totals, testing::ElementsAre(testing::Pair("a", 8), testing::Pair("b", 7), testing::Pair("c", 2)));
}

TEST(CpuProfile, LeavesOutTheRuntimesStart) {
  const auto recording = load_text(
      made_profile({{"boot@node:internal/main:3:1", 70}, {"boot@node:internal/main:3:1 work@file:///a.js:2:1", 30}}));
  EXPECT_EQ(recording->profile.charged_ticks, 30U);
}

}  // namespace
}  // namespace jitlens::test
