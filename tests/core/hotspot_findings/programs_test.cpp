#include "tests/support/programs.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "core/base/text.h"
#include "tests/support/loading.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

// Records the programs under tests/programs/java. Their comments mark the lines that a finding must name.
// JITLENS_TEST_JDK names the bin folder of another JDK than the one on PATH.
namespace jitlens::test {
namespace {

using nlohmann::json;

std::string jdk_tool(const char* name) {
  const char* const folder = std::getenv("JITLENS_TEST_JDK");
  return folder != nullptr ? std::string(folder) + "/" + name : name;
}

json findings_of(const std::filesystem::path& program) {
  const ScratchFolder folder;
  const std::string log = folder.path() / "run.log";
  const Finished compiled = run_program({jdk_tool("javac"), "-J-XX:TieredStopAtLevel=1", "-d", folder.path(), program});
  EXPECT_EQ(compiled.status, 0) << compiled.err;
  std::vector<std::string> command{jdk_tool("java"), "-Xbatch", "-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation",
                                   "-XX:LogFile=" + log};
  const std::string source = text_of(program);
  if (std::string_view rest = source; take_prefix(rest, "// flags:")) {
    for (const std::string_view flag : split(take_until(rest, '\n'), ' ')) command.emplace_back(flag);
  }
  command.insert(command.end(), {"-cp", folder.path(), program.stem(), "10"});
  const Finished run = run_program(command);
  EXPECT_EQ(run.status, 0) << run.err;
  return list_json(*load_files({log}), "findings");
}

class JavaFault : public testing::TestWithParam<std::string> {
 protected:
  static std::filesystem::path program(const char* name) {
    return project_path("tests/programs/java") / GetParam() / name;
  }
};

TEST_P(JavaFault, IsTheFirstFindingAndNamesItsLines) {
  const json findings = findings_of(program("Faulty.java"));
  ASSERT_FALSE(findings.empty());
  const json& first = findings.front();
  EXPECT_EQ(first["kind"], GetParam().substr(0, GetParam().find('-'))) << findings;
  EXPECT_NE(first["severity"], "low") << findings;
  // A full code cache is the whole JVM's fault, and has no line.
  if (first["kind"] == "code_cache_full") return;
  EXPECT_THAT(lines_marked(program("Faulty.java"), "finding"), testing::Contains(first["line"].get<int>())) << findings;
  if (const std::set<int> origins = lines_marked(program("Faulty.java"), "origin"); !origins.empty()) {
    EXPECT_THAT(origins, testing::Contains(first["origins"].at(0)["line"].get<int>())) << findings;
  }
}

TEST_P(JavaFault, IsGoneFromItsRepairedTwin) {
  EXPECT_EQ(findings_of(program("Repaired.java")), json::array());
}

INSTANTIATE_TEST_SUITE_P(Programs, JavaFault, testing::ValuesIn(twin_folders("java")));

TEST(JavaFindings, TheHotFaultComesBeforeColdOnesWithMoreClasses) {
  const std::filesystem::path program = project_path("tests/programs/java/OneHotAmongCold.java");
  const json findings = findings_of(program);
  ASSERT_FALSE(findings.empty());
  EXPECT_EQ(findings.front()["function"], "OneHotAmongCold::work") << findings;
  EXPECT_THAT(lines_marked(program, "finding"), testing::ElementsAre(findings.front()["line"].get<int>()));
}

TEST(JavaFindings, OfTwoLoopsWithTheSameCountTheLongerIsFirst) {
  const json findings = findings_of(project_path("tests/programs/java/TwoLoops.java"));
  ASSERT_EQ(findings.size(), 2) << findings;
  EXPECT_EQ(findings.front()["function"], "TwoLoops::work") << findings;
}

TEST(JavaFindings, ACleanProgramHasNone) {
  EXPECT_EQ(findings_of(project_path("tests/programs/java/Clean.java")), json::array());
}

}  // namespace
}  // namespace jitlens::test
