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

json line_marked(const std::filesystem::path& program, std::string_view mark) {
  const std::string source = text_of(program);
  int number = 1;
  for (std::string_view rest = source; !rest.empty(); ++number) {
    const std::string_view line = take_until(rest, '\n');
    if (const std::size_t comment = line.find(" // ");
        comment != std::string_view::npos && contains(line.substr(comment), mark))
      return number;
  }
  return nullptr;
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
  if (const json line = line_marked(program("Faulty.java"), "finding"); !line.is_null()) {
    EXPECT_EQ(first["line"], line) << findings;
  }
  if (const json line = line_marked(program("Faulty.java"), "origin"); !line.is_null()) {
    EXPECT_EQ(first["origins"].at(0)["line"], line) << findings;
  }
}

TEST_P(JavaFault, IsGoneFromItsRepairedTwin) {
  EXPECT_EQ(findings_of(program("Repaired.java")), json::array());
}

INSTANTIATE_TEST_SUITE_P(Programs, JavaFault,
                         testing::Values("megamorphic_call", "hot_call_too_big", "hot_call_too_deep",
                                         "recompilation_loop", "recompilation_loop-call_site", "failed_compilation",
                                         "code_cache_full"));

TEST(JavaFindings, TheHotFaultComesBeforeColdOnesWithMoreClasses) {
  const std::filesystem::path program = project_path("tests/programs/java/OneHotAmongCold.java");
  const json findings = findings_of(program);
  ASSERT_FALSE(findings.empty());
  EXPECT_EQ(findings.front()["function"], "OneHotAmongCold::work") << findings;
  EXPECT_EQ(findings.front()["line"], line_marked(program, "finding"));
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
