#include <gmock/gmock.h>

#include <set>

#include "core/base/text.h"
#include "tests/support/loading.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/programs.h"

// Records the programs in tests/programs/js with the node on PATH. A folder is named after the kind of finding that
// its faulty.js must give, at the line marked "// cost" and with origins among the lines marked "// origin".
namespace jitlens {
namespace {

nlohmann::json findings_of(const std::filesystem::path& program) {
  const test::ScratchFolder folder;
  const test::Finished recorded =
      test::run_jitlens({"record", "--no-open", "-o", folder.path() / "run", "--", "node", program});
  EXPECT_EQ(recorded.status, 0) << recorded.err;
  return test::list_json(*test::load_files({folder.path() / "run"}), "findings");
}

class JavaScriptTwins : public testing::TestWithParam<std::string> {
 protected:
  static std::filesystem::path program(std::string_view name) {
    return test::project_path("tests/programs/js") / GetParam() / name;
  }
};

TEST_P(JavaScriptTwins, TheFaultIsFoundFirstWithItsCauseAndLines) {
  test::expect_of_most_runs([] {
    const nlohmann::json findings = findings_of(program("faulty.js"));
    ASSERT_FALSE(findings.empty());
    std::string_view kind = GetParam();
    EXPECT_EQ(findings[0]["kind"], take_until(kind, '-')) << findings;
    EXPECT_THAT(test::lines_marked(program("faulty.js"), "cost"), testing::Contains(findings[0]["line"].get<int>()));
    const std::set<int> origins = test::lines_marked(program("faulty.js"), "origin");
    EXPECT_FALSE(findings[0]["origins"].empty()) << findings;
    for (const nlohmann::json& origin : findings[0]["origins"])
      EXPECT_THAT(origins, testing::Contains(origin["line"].get<int>()));
  });
}

TEST_P(JavaScriptTwins, TheRepairedTwinHasNoFinding) {
  // Such a program is too short for a finding, unless the machine is slow. Then one about its objects is true.
  const bool makes_objects = contains(test::text_of(program("repaired.js")), "// Its work is to make objects.");
  test::expect_of_most_runs([&] {
    for (const nlohmann::json& finding : findings_of(program("repaired.js")))
      EXPECT_TRUE(makes_objects && finding["kind"] == "allocation") << finding;
  });
}

INSTANTIATE_TEST_SUITE_P(All, JavaScriptTwins, testing::ValuesIn(test::twin_folders("js")),
                         [](const auto& folder) { return replace_all(folder.param, "-", "_"); });

TEST(JavaScriptFindings, AreAbsentWhereOptimisedCodeCopesWithASlowState) {
  test::expect_of_most_runs([] {
    EXPECT_EQ(findings_of(test::project_path("tests/programs/js/harmless_states.js")), nlohmann::json::array());
  });
}

TEST(JavaScriptFindings, AClassMadeForEachObjectIsOneFindingForItsDefinitionAndItsUses) {
  test::expect_of_most_runs([] {
    const nlohmann::json findings = findings_of(test::project_path("tests/programs/js/class_for_each_object.js"));
    ASSERT_EQ(findings.size(), 1U) << findings;
    EXPECT_EQ(findings[0]["kind"], "class_per_call");
  });
}

TEST(JavaScriptFindings, ShapesOfTheirOwnAfterAChangeOfPrototypeAreNotBlamedOnASpread) {
  const std::filesystem::path program = test::project_path("tests/programs/js/prototype_changed.js");
  const nlohmann::json findings = findings_of(program);
  const auto found = std::ranges::find(findings, "different_construction", [](const auto& one) { return one["kind"]; });
  if (found == findings.end()) GTEST_SKIP() << "This V8 shares those shapes.";
  EXPECT_THAT((*found)["cause"].get<std::string>(), testing::HasSubstr("prototype was changed"));
  EXPECT_THAT(test::lines_marked(program, "origin"), testing::Contains((*found)["origins"][0]["line"].get<int>()));
}

TEST(JavaScriptFindings, AHotFaultComesBeforeColdOnesWithMoreShapesAndMisses) {
  test::expect_of_most_runs([] {
    const std::filesystem::path program = test::project_path("tests/programs/js/one_hot_among_cold.js");
    const nlohmann::json findings = findings_of(program);
    ASSERT_FALSE(findings.empty());
    EXPECT_EQ(findings[0]["kind"], "property_order");
    EXPECT_EQ(findings[0]["line"], *test::lines_marked(program, "cost").begin());
  });
}

}  // namespace
}  // namespace jitlens
