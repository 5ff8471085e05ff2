#include <sys/stat.h>

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QSettings>

#include "app/window/main_window.h"
#include "tests/support/texts.h"
#include "tests/views/window/fixtures.h"
#include "views/shared/strings.h"

namespace jitlens::test {
namespace {

using testing::HasSubstr;

TEST(Opening, ADroppedFileOpensAndIsListedAsRecent) {
  WindowDriver driver;
  QMimeData dragged;
  dragged.setUrls({QUrl::fromLocalFile(views::from_path(javascript_example() / "cart.log.xz"))});
  QDragEnterEvent enter({300, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QDropEvent drop({300, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QApplication::sendEvent(&driver.window(), &enter);
  QApplication::sendEvent(&driver.window(), &drop);
  settle();
  EXPECT_THAT(driver.window().windowTitle().toStdString(), HasSubstr("cart.log.xz"));

  driver.press(QKeySequence("Ctrl+Shift+W"));
  EXPECT_EQ(driver.host().context(), nullptr);
  driver.click_button("cart.log.xz");
  EXPECT_FALSE(driver.recording().sites.empty());
}

TEST(Opening, APastedCutLogOpensAndItsProblemsStayReachable) {
  WindowDriver driver;
  const std::string& log = example_log();
  QApplication::clipboard()->setText(views::to_qt(log.substr(0, log.rfind("\ntick,") + 8)));
  driver.press(QKeySequence::Paste);
  ASSERT_FALSE(driver.recording().complete);
  driver.go_to("total");
  driver.click_button("1 problem");
  EXPECT_THAT(shown_text(find_visible<views::CardView>(driver.current_page())), HasSubstr("cut"));
  EXPECT_FALSE(QSettings().contains("recent/1"));
}

TEST(Opening, AForeignFileIsNamedAndWhatWasOpenStays) {
  WindowDriver driver({javascript_example()});
  const Recording* before = &driver.recording();
  const ScratchFolder folder;
  EXPECT_THROW(driver.open({.paths = {folder.write("<b>notes.txt", "milk, eggs\n")}}), std::runtime_error);
  EXPECT_THAT(banner_text(driver, "warning"), HasSubstr("<b>notes.txt"));
  EXPECT_EQ(&driver.recording(), before);
  driver.screenshot("foreign");
}

TEST(Opening, ALoadThatWaitsShowsProgressAndCanBeCancelledOrClosedOn) {
  const ScratchFolder folder;
  const std::filesystem::path pipe = folder.path() / "slow.log";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  WindowDriver driver;
  const auto start_slow_load = [&] {
    driver.main_window().open({.paths = {pipe}});
    return QTest::qWaitFor([] {
      const auto* button = qobject_cast<QAbstractButton*>(QApplication::focusWidget());
      return button != nullptr && button->text() == "Cancel";
    });
  };
  ASSERT_TRUE(start_slow_load());
  driver.click_button("Cancel");
  EXPECT_EQ(driver.host().context(), nullptr);
  EXPECT_EQ(banner_text(driver, "warning"), "");
  driver.open({.paths = {javascript_example()}});
  EXPECT_TRUE(start_slow_load());
}

}  // namespace
}  // namespace jitlens::test
