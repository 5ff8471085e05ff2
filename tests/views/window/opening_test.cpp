#include <sys/stat.h>

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>

#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "tests/views/window/fixtures.h"
#include "views/shared/strings.h"

namespace jitlens::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view kTwoShapes = R"(function read(item) {
  return item.price;
}
for (let i = 0; i < 99; i++) read(i % 2 ? {price: i} : {sku: i, price: i});
)";

// Its one line comes from line 3 of cart.ts.
constexpr std::string_view kGenerated =
    "function read(o){return o.price}read({price:1});read({price:2});\n"
    "//# sourceMappingURL=cart.js.map\n";
constexpr std::string_view kMap = R"({"version":3,"sources":["cart.ts"],"names":[],"mappings":"AAEA",)"
                                  R"("sourcesContent":["// Typed.\n\nconst read = (o: Item) => o.price;\n"]})";

std::string example_log() {
  return text_of(javascript_example() / "cart.log.xz");
}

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
  const std::string log = example_log();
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

TEST(Reloading, ARewrittenLogIsOfferedAndTheSiteIsFoundOnItsNewLine) {
  const ScratchFolder folder;
  WindowDriver driver({record_script(folder, "app.js", kTwoShapes)});
  driver.list("Sites").set_filter("price");
  driver.go_to("app.js:2");
  ASSERT_EQ(driver.details().card().title, "Polymorphic: 2 shapes");

  std::string repaired = "// Three\n// more\n// lines.\n" + std::string(kTwoShapes);
  repaired.replace(repaired.find("{price: i}"), 1, "{sku: i, ");
  record_script(folder, "app.js", repaired);
  wait_until([&] { return !banner_text(driver, "offer").empty(); });
  EXPECT_THAT(banner_text(driver, "offer"), HasSubstr("v8.log has changed"));
  driver.screenshot("changed");
  driver.click_button("Reload");
  EXPECT_EQ(driver.details().card().title, "Monomorphic: 1 shape");
  EXPECT_EQ(source_view(driver).current_line(), 4U);
  EXPECT_EQ(find_visible<views::ListView>(driver.window(), "Sites").filter(), "price");
  EXPECT_EQ(banner_text(driver, "offer"), "");
}

TEST(Reloading, ADeletedLogCanStillBeRead) {
  const ScratchFolder folder;
  const std::filesystem::path log = folder.write("v8.log", example_log());
  WindowDriver driver({log});
  std::filesystem::remove(log);
  wait_until([&] { return !banner_text(driver, "offer").empty(); });
  EXPECT_THAT(banner_text(driver, "offer"), HasSubstr("deleted"));
  driver.press(QKeySequence("F5"));
  EXPECT_THAT(banner_text(driver, "warning"), HasSubstr("v8.log"));
  driver.go_to("cart.js:9");
  EXPECT_THAT(shown_text(driver.details()), HasSubstr("{sku, price, quantity}"));
}

TEST(SourceMaps, AMovedMapIsAskedForOnceAndThenShowsTheOriginal) {
  const ScratchFolder recorded;
  const ScratchFolder moved;
  moved.write("cart.js.map", kMap);
  const std::filesystem::path log = record_script(recorded, "cart.js", kGenerated);
  WindowDriver driver({log});
  EXPECT_THAT(banner_text(driver, "offer"), HasSubstr("without its source map"));
  driver.click_button("Say where…");
  auto& dialog = find_visible<QDialog>(driver.window());
  find_visible<QPlainTextEdit>(dialog).setPlainText(
      views::to_qt(recorded.path().string() + "=" + moved.path().string()));
  driver.click_button("OK");
  EXPECT_EQ(banner_text(driver, "offer"), "");

  driver.open({.paths = {log}});
  EXPECT_EQ(banner_text(driver, "offer"), "");
  driver.go_to("cart.ts:3");
  EXPECT_EQ(driver.current_page().windowTitle(), "cart.ts");
  driver.click_button("Show generated");
  EXPECT_THAT(current_line_text(source_view(driver)), HasSubstr("function read(o){"));
  driver.click_button("Show original");
  EXPECT_THAT(current_line_text(source_view(driver)), HasSubstr("(o: Item)"));
}

TEST(ListTabs, ThoseThatDoNotFitAreInAMenuAndTheChosenOneShows) {
  WindowDriver driver({project_path("resources/examples/java")});
  const auto tabs = [&] {
    QStringList titles;
    for (const QToolButton* tab : visible_parts<QToolButton>(*driver.main_window().workspace().lists())) {
      if (tab->isCheckable() && tab->y() == 0) titles << tab->text();
    }
    return titles;
  };
  QStringList all = tabs();
  const QList<QAction*> more = driver.main_window().workspace().lists()->findChild<QMenu*>()->actions();
  for (const QAction* action : more) all << action->text();
  ASSERT_EQ(all, driver.list_titles());
  ASSERT_FALSE(more.isEmpty());
  more.back()->trigger();
  settle();
  EXPECT_EQ(tabs().back(), all.back());
  EXPECT_NO_THROW(find_visible<views::ListView>(driver.window(), all.back()));
}

TEST(Scope, DependenciesCanBeHidden) {
  const ScratchFolder folder;
  create_directory(folder.path() / "node_modules");
  folder.write("node_modules/prices.js", kTwoShapes);
  WindowDriver driver({record_script(folder, "app.js", "require('prices');")});
  views::ListView& sites = driver.list("Sites");
  EXPECT_THAT(lines_of(sites), testing::Contains(HasSubstr("item.price")));
  driver.click_button("Hide dependencies");
  EXPECT_THAT(lines_of(sites), testing::Not(testing::Contains(HasSubstr("item.price"))));
}

TEST(Editor, TheChosenCommandGetsTheFileAndTheLine) {
  const ScratchFolder folder;
  WindowDriver driver({record_script(folder, "my app.js", kTwoShapes)});
  QSettings().setValue("editor", "cp {file} {file}.{line}");
  driver.go_to("my app.js:2");
  driver.click_button("Open in editor");
  EXPECT_TRUE(QTest::qWaitFor([&] { return exists(folder.path() / "my app.js.2"); }));
}

TEST(Reloading, ThePageInFrontStaysAndNoSourceOpens) {
  WindowDriver driver({javascript_example()});
  driver.page("Profile");
  driver.go_to("total");
  driver.press(QKeySequence("F5"));
  EXPECT_EQ(driver.current_page().windowTitle(), "Profile");
  EXPECT_EQ(driver.details().card().title, "total");
  EXPECT_EQ(driver.main_window().workspace().documents().count(), driver.page_titles().size());
}

}  // namespace
}  // namespace jitlens::test
