#include "views/shared/long_names.h"

#include <QTextLayout>

#include "tests/views/window/fixtures.h"
#include "views/shared/theme.h"

namespace jitlens::test {
namespace {

using testing::ElementsAre;

int width_of(int letters) {
  return QFontMetrics(views::theme().code_font()).horizontalAdvance(QString(letters, 'm')) + 2;
}

std::string elided(const QString& name, int letters) {
  return views::elided_name(QFontMetrics(views::theme().code_font()), name, width_of(letters)).toStdString();
}

std::vector<std::string> wrapped(const QString& text, int letters) {
  QTextLayout layout(views::with_break_hints(text), views::theme().code_font());
  std::vector<std::string> lines;
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(width_of(letters));
    lines.push_back(views::without_break_hints(layout.text().mid(line.textStart(), line.textLength())).toStdString());
  }
  return lines;
}

TEST(LongNames, AQualifiedNameLosesWhatSaysLeastFirst) {
  const QString name = "Traversal$Callback::visit(Node, Node)";
  EXPECT_EQ(elided(name, 37), name.toStdString());
  EXPECT_EQ(elided(name, 30), "Traversal$Callback::visit(…)");
  EXPECT_EQ(elided(name, 24), "…Callback::visit(…)");
  EXPECT_EQ(elided(name, 15), "Call…::visit(…)");
  EXPECT_EQ(elided(name, 10), "…visit(…)");
  EXPECT_EQ(elided("com.shop.orders.Cart", 16), "…orders.Cart");
  EXPECT_EQ(elided("Iterators$1::next", 14), "Iterato…::next");
}

TEST(LongNames, AShapeKeepsItsConstructor) {
  EXPECT_THAT(elided("Symbol {scope, name, start, end, flags}", 24),
              testing::MatchesRegex("Symbol \\{scope.*….*flags\\}"));
  EXPECT_EQ(elided("SymbolReference {scope, name, start}", 24), "SymbolReference {scope,…");
}

TEST(LongNames, ALineEndsBetweenThePartsOfANameAndNotInAPositionOrAnOption) {
  EXPECT_THAT(wrapped("NodeTraversal$Callback::shouldTraverse", 28),
              ElementsAre("NodeTraversal$Callback::", "shouldTraverse"));
  EXPECT_THAT(wrapped("made at cart.js:19", 17), ElementsAre("made at ", "cart.js:19"));
  EXPECT_THAT(wrapped("Record with -XX:+LogCompilation", 20), ElementsAre("Record with ", "-XX:+LogCompilation"));
  EXPECT_THAT(wrapped("with 512-bit", 10), ElementsAre("with ", "512-bit"));
  EXPECT_THAT(wrapped("call to Shop::total", 16), ElementsAre("call to ", "Shop::total"));
}

}  // namespace
}  // namespace jitlens::test
