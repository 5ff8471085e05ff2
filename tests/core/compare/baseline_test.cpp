#include "core/analysis/compare/baseline.h"

#include <gmock/gmock.h>

#include "tests/core/compare/made_run.h"
#include "tests/support/paths.h"

namespace jitlens::analysis {
namespace {

Result<std::vector<FindingIdentity>> baseline_of(std::string_view text) {
  const test::ScratchFolder folder;
  return read_baseline(folder.write("findings.json", text));
}

std::size_t new_against(std::string_view baseline) {
  test::MadeRun run;
  run.finding("property_order", run.function("total", run.script("/ci/cart.js"), 30), "price");
  return match_findings(baseline_of(baseline).value(), {}, *run.finish()).added.size();
}

constexpr std::string_view kEntry =
    R"([{"kind": "property_order", "title": "Slow", "function": "total", "script": "/a/cart.js", "line": 2)";

TEST(Baseline, AcceptsOnlyTheFindingsThatItLists) {
  EXPECT_EQ(new_against(std::string(kEntry) + R"(, "subject": "price"}])"), 0U);
  EXPECT_EQ(new_against(std::string(kEntry) + "}]"), 0U);
  EXPECT_EQ(new_against(std::string(kEntry) + R"(, "subject": "sku"}])"), 1U);
  EXPECT_EQ(new_against("[]"), 1U);
}

TEST(Baseline, OpensAsPowerShellSavesIt) {
  std::string utf16 = "\xFF\xFE";
  for (const char character : std::string(kEntry) + "}]\r\n") utf16 += {character, '\0'};
  EXPECT_EQ(new_against(utf16), 0U);
}

TEST(Baseline, NamesWhatIsWrongWithIt) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {std::string(kEntry), "cut"},
      {"[\n<<<<<<< HEAD\n]", "merge conflict"},
      {R"({"new": []})", "no list"},
      {R"([{"kind": "LoadIC", "function": "total"}])", "entry 1 is no finding"},
      {"[1]", "entry 1 is no finding"},
      {std::string(100000, '['), "not JSON"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(baseline_of(text).error().message, testing::HasSubstr(cause));
}

TEST(Baseline, AFindingOnAFewTicksMayBeMissingFromItByChance) {
  Recording recording;
  EXPECT_FALSE(may_be_new_by_chance(recording, {.cost = 1})) << "without ticks, nothing is sampled";
  recording.profile.ticks.resize(45);
  EXPECT_TRUE(may_be_new_by_chance(recording, {.cost = 9}));
  EXPECT_FALSE(may_be_new_by_chance(recording, {.cost = 30}));
}

}  // namespace
}  // namespace jitlens::analysis
