#include <gmock/gmock.h>

#include <filesystem>

#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens {
namespace {

TEST(SetUp, WithoutAptListsWhatToInstall) {
  const test::ScratchFolder tools;
  for (const std::string tool : {"bash", "dirname", "readlink", "fold"})
    std::filesystem::create_symlink("/usr/bin/" + tool, tools.path() / tool);
  const test::Finished finished = test::run_program(
      {"env", "PATH=" + tools.path().string(), test::project_path("packaging/install-packages"), "build"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, testing::AllOf(testing::HasSubstr("no apt"), testing::HasSubstr("qt6-base-dev"),
                                           testing::HasSubstr("syntaxhighlighting")));
}

}  // namespace
}  // namespace jitlens
