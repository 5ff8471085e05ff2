#include <gmock/gmock.h>

#include <set>

#include "core/base/text.h"
#include "tests/support/loading.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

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

std::set<int> lines_marked(const std::filesystem::path& program, std::string_view mark) {
  const std::string text = test::text_of(program);
  std::set<int> lines;
  int number = 1;
  for (std::string_view rest = text; !rest.empty(); ++number) {
    if (contains(take_until(rest, '\n'), mark)) lines.insert(number);
  }
  return lines;
}

class JavaScriptTwins : public testing::TestWithParam<std::string> {
 protected:
  static std::filesystem::path program(std::string_view name) {
    return test::project_path("tests/programs/js") / GetParam() / name;
  }
};

TEST_P(JavaScriptTwins, TheFaultIsFoundFirstWithItsCauseAndLines) {
  const nlohmann::json findings = findings_of(program("faulty.js"));
  ASSERT_FALSE(findings.empty());
  std::string_view kind = GetParam();
  EXPECT_EQ(findings[0]["kind"], take_until(kind, '-')) << findings;
  EXPECT_THAT(lines_marked(program("faulty.js"), "// cost"), testing::Contains(findings[0]["line"].get<int>()));
  const std::set<int> origins = lines_marked(program("faulty.js"), "// origin");
  EXPECT_FALSE(findings[0]["origins"].empty()) << findings;
  for (const nlohmann::json& origin : findings[0]["origins"])
    EXPECT_THAT(origins, testing::Contains(origin["line"].get<int>()));
}

TEST_P(JavaScriptTwins, TheRepairedTwinHasNoFinding) {
  EXPECT_EQ(findings_of(program("repaired.js")), nlohmann::json::array());
}

std::vector<std::string> twin_folders() {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(test::project_path("tests/programs/js"))) {
    if (entry.is_directory()) names.insert(entry.path().filename());
  }
  return {names.begin(), names.end()};
}

INSTANTIATE_TEST_SUITE_P(All, JavaScriptTwins, testing::ValuesIn(twin_folders()),
                         [](const auto& folder) { return replace_all(folder.param, "-", "_"); });

TEST(JavaScriptFindings, AreAbsentWhereOptimisedCodeCopesWithASlowState) {
  EXPECT_EQ(findings_of(test::project_path("tests/programs/js/harmless_states.js")), nlohmann::json::array());
}

TEST(JavaScriptFindings, AHotFaultComesBeforeColdOnesWithMoreShapesAndMisses) {
  const std::filesystem::path program = test::project_path("tests/programs/js/one_hot_among_cold.js");
  const nlohmann::json findings = findings_of(program);
  ASSERT_FALSE(findings.empty());
  EXPECT_EQ(findings[0]["kind"], "property_order");
  EXPECT_EQ(findings[0]["line"], *lines_marked(program, "// cost").begin());
}

}  // namespace
}  // namespace jitlens
