#include <QApplication>
#include <QClipboard>
#include <QTextBlock>
#include <QTextDocumentFragment>
#include <QTextTable>

#include <future>

#include "tests/views/window/fixtures.h"
#include "views/shared/strings.h"
#include "views/source/editor.h"
#include "views/source/file_lookup.h"

namespace jitlens::test {
namespace {

TEST(Navigator, ARunOfStepsIsOneEntryAndGoingDropsWhatWasAhead) {
  views::Navigator navigator;
  navigator.go(FunctionId(1));
  for (const int site : {1, 2, 3}) navigator.step(SiteId(site));
  navigator.back();
  EXPECT_EQ(navigator.current(), Place(FunctionId(1)));
  navigator.forward();
  EXPECT_EQ(navigator.current(), Place(SiteId(3)));
  navigator.back();
  navigator.go(ShapeId(1));
  navigator.go(ShapeId(1));
  EXPECT_FALSE(navigator.can_go_forward());
  EXPECT_EQ(navigator.history().size(), 3U);
}

TEST(Job, ANewerStartCancelsTheOlderWhichThenDeliversNothing) {
  std::promise<void> started;
  std::promise<void> stopped;
  std::vector<int> delivered;
  const auto deliver = [&](int result) { delivered.push_back(result); };
  views::Job job;
  job.start(
      [&](Progress& progress) {
        started.set_value();
        while (!progress.cancelled()) std::this_thread::yield();
        stopped.set_value();
        return 1;
      },
      deliver);
  started.get_future().wait();
  job.start([](Progress&) { return 2; }, deliver);
  stopped.get_future().wait();
  settle();
  EXPECT_THAT(delivered, testing::ElementsAre(2));
}

TEST(PlainText, MarkupInACardOrATooltipIsShownAsWritten) {
  const std::string markup = "<img src=x>&amp;<b>";
  views::CardView view;
  view.set_card({.title = markup,
                 .sections = {{.title = markup,
                               .paragraphs = {{present::link(markup, SiteId(1))}},
                               .header = {markup},
                               .rows = {{{present::code(markup + "\x1b")}}}}}});
  EXPECT_EQ(view.toPlainText().count(views::to_qt(markup)), 5);
  EXPECT_THAT(shown_text(view), testing::HasSubstr("\\x1b"));
  EXPECT_EQ(QTextDocumentFragment::fromHtml(views::plain_tooltip(views::to_qt(markup))).toPlainText().toStdString(),
            markup);
}

TEST(CardGrid, ANameIsShortenedOrItsRowRunsOnButNoWordIsBroken) {
  const std::string name = "JSONTokener::nextSimpleValueOfAnyKind";
  views::CardView view(views::CardView::Form::Embedded);
  view.set_card({.sections = {{.header = {"State", "Method", "Calls"},
                               .rows = {{{present::badge("Megamorphic", present::Tone::Bad)},
                                         {present::code(name)},
                                         {present::plain("5,120")}}}}}});
  view.show();
  const auto text_at = [&](int width) {
    view.resize(width, view.height());
    settle();
    for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next()) {
      if (QTextCursor(block).currentTable() != nullptr) EXPECT_EQ(block.layout()->lineCount(), 1) << width;
    }
    return shown_text(view);
  };
  EXPECT_THAT(text_at(380), testing::ContainsRegex("….*nextSimpleValueOfAnyKind"));
  EXPECT_THAT(text_at(260), testing::HasSubstr(name + " · Calls 5,120"));
  EXPECT_THAT(text_at(600), testing::HasSubstr(name + "\n"));
}

TEST(Editor, AFileNameIsOneArgumentAndNeverTheProgram) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder.write("a b; $(c) \"{line}.js", "");
  EXPECT_EQ(views::editor_command("\"my editor\" --goto {file}:{line}:{column}", file, 7, 0).value(),
            QStringList({"my editor", "--goto", views::from_path(file) + ":7:1"}));
  EXPECT_FALSE(views::editor_command("{file}", file, 1, 1));
  EXPECT_FALSE(views::editor_command("editor {file}", "--help", 1, 1));
  EXPECT_FALSE(views::editor_command("editor {file}", folder.path(), 1, 1));
}

TEST(FileLookup, LocatingOneFileFindsItsNeighbours) {
  const auto neighbour = [](std::string_view logged, const char* found, std::string_view other) {
    ReadOptions options;
    views::add_lookup_for(options, logged, found);
    return options.local_path(other).string();
  };
  EXPECT_EQ(neighbour("/ci/job/src/a.ts", "/home/me/shop/src/a.ts", "/ci/job/lib/b.ts"), "/home/me/shop/lib/b.ts");
  EXPECT_EQ(neighbour("/app/a.ts", "/home/me/app/a.ts", "/app/b.ts"), "/home/me/app/b.ts");
  EXPECT_EQ(neighbour("/app/a.ts", "/home/me/app/a.ts", "/usr/b.ts"), "/usr/b.ts");
  EXPECT_EQ(neighbour("/app/a.ts", "/home/me/renamed.ts", "/app/a.ts"), "/home/me/renamed.ts");

  ReadOptions java;
  views::add_lookup_for(java, "com/shop/Cart.java", "/home/me/src/com/shop/Cart.java");
  EXPECT_THAT(java.source_path, testing::ElementsAre("/home/me/src"));
}

TEST(Cards, CopyAPositionAsItIsWritten) {
  views::CardView view;
  view.set_card({.title = "At", .subtitle = {present::plain("cart.js:19")}});
  view.selectAll();
  view.copy();
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), testing::HasSubstr("cart.js:19"));
}

}  // namespace
}  // namespace jitlens::test
