#include <QApplication>
#include <QClipboard>
#include <QTextBlock>
#include <QTextDocumentFragment>
#include <QTextTable>

#include "tests/views/window/fixtures.h"
#include "views/shared/strings.h"

namespace jitlens::test {
namespace {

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

TEST(Cards, CopyAPositionAsItIsWritten) {
  views::CardView view;
  view.set_card({.title = "At", .subtitle = {present::plain("cart.js:19")}});
  view.selectAll();
  view.copy();
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(), testing::HasSubstr("cart.js:19"));
}

}  // namespace
}  // namespace jitlens::test
