#include "core/sources/java/containers.h"

#include <gmock/gmock.h>

#include "core/io/file.h"
#include "core/sources/java/class_file.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

std::string found_in(const std::filesystem::path& container, const std::string& name) {
  std::string found = "nothing";
  sources::find_files(container, {&name, 1}, Progress(),
                      [&](std::size_t, std::string bytes, const std::string&) { found = std::move(bytes); });
  return found;
}

TEST(Containers, AJarGivesItsMembersHoweverItWasPacked) {
  const ScratchFolder folder;
  const std::string text = text_of(project_path("resources/examples/java/src/shop/Shop.java"));
  folder.write("in/shop/Größe.java", text);
  folder.write("in/BOOT-INF/classes/a/Empty.class", "");
  for (const char* const options : {"cf", "c0f"}) {
    const std::filesystem::path jar = folder.path() / "a.jar";
    ASSERT_EQ(run_program({"env", "LC_ALL=C.UTF-8", "jar", options, jar, "-C", folder.path() / "in", "."}).status, 0);
    const std::string bytes = *io::read_file(jar);
    // An executable jar starts with a script.
    for (const std::string& whole : {bytes, "#!/bin/sh\nexec java -jar $0\n" + bytes}) {
      folder.write("a.jar", whole);
      EXPECT_EQ(found_in(jar, "shop/Größe.java"), text) << options;
      EXPECT_EQ(found_in(jar, "a/Empty.class"), "");
      EXPECT_EQ(found_in(jar, "shop/Other.java"), "nothing");
    }
  }
}

TEST(Containers, ACompressedModuleImageGivesItsClasses) {
  // Made by tests/fixtures/samples/src/shrink.js from an image of `jlink --compress=2`.
  EXPECT_EQ(found_in(project_path("tests/fixtures/samples/classes/modules"), "shop/Shop$Book.class"),
            *io::read_file(project_path("resources/examples/java/classes/shop/Shop$Book.class")));
}

}  // namespace
}  // namespace jitlens::test
