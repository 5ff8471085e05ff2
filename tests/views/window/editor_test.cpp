#include "views/source/editor.h"

#include <QSettings>

#include "tests/views/window/fixtures.h"
#include "views/shared/strings.h"

namespace jitlens::test {
namespace {

TEST(Editor, AFileNameIsOneArgumentAndNeverTheProgram) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder.write("a b; $(c) \"{line}.js", "");
  EXPECT_EQ(views::editor_command("\"my editor\" --goto {file}:{line}:{column}", file, 7, 0).value(),
            QStringList({"my editor", "--goto", views::from_path(file) + ":7:1"}));
  EXPECT_FALSE(views::editor_command("{file}", file, 1, 1));
  EXPECT_FALSE(views::editor_command("editor {file}", "--help", 1, 1));
  EXPECT_FALSE(views::editor_command("editor {file}", folder.path(), 1, 1));
}

TEST(Editor, TheChosenCommandGetsTheFileAndTheLine) {
  const ScratchFolder folder;
  WindowDriver driver({record_script(folder, "my app.js", kTwoShapes)});
  QSettings().setValue("editor", "cp {file} {file}.{line}");
  driver.go_to("my app.js:2");
  driver.click_button("Open in editor");
  EXPECT_TRUE(QTest::qWaitFor([&] { return exists(folder.path() / "my app.js.2"); }));
}

}  // namespace
}  // namespace jitlens::test
