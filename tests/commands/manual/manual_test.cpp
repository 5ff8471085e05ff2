#include <gtest/gtest.h>

#include <regex>

#include "core/base/text.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens {
namespace {

std::vector<std::filesystem::path> pages() {
  std::vector<std::filesystem::path> found{test::project_path("README.md")};
  for (const auto& entry : std::filesystem::directory_iterator(test::project_path("docs"))) {
    if (entry.path().extension() == ".md") found.push_back(entry.path());
  }
  return found;
}

TEST(Manual, ItsCommandsOnTheExamplesWork) {
  int commands = 0;
  for (const std::filesystem::path& page : pages()) {
    const std::string text = test::text_of(page);
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with("jitlens ") || !contains(line, " resources/examples/")) continue;
      const test::ScratchFolder folder;
      std::filesystem::create_directory_symlink(test::project_path("resources"), folder.path() / "resources");
      const test::Finished finished =
          test::run_program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-C", folder.path(), "bash", "-c",
                             "\"$0\"" + std::string(line.substr(line.find(' '))), test::jitlens_path()});
      EXPECT_EQ(finished.status, 0) << line << '\n' << finished.err;
      ++commands;
    }
  }
  EXPECT_GE(commands, 2);
}

TEST(Manual, ItsLinksLeadToFiles) {
  const std::regex link(R"(\]\(([^)#:]+)[)#])");
  for (const std::filesystem::path& page : pages()) {
    const std::string text = test::text_of(page);
    for (std::sregex_iterator match(text.begin(), text.end(), link), end; match != end; ++match) {
      EXPECT_TRUE(std::filesystem::exists(page.parent_path() / match->str(1))) << page << " links to " << match->str(1);
    }
  }
}

}  // namespace
}  // namespace jitlens
