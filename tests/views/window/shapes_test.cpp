#include <QTableView>

#include "tests/views/window/fixtures.h"
#include "views/timeline/lanes_view.h"

namespace jitlens::test {
namespace {

using present::Tone;
using testing::HasSubstr;
using testing::StartsWith;

struct ExpectedRead {
  std::string_view context;
  std::string_view name;
  Tone tone;
  std::string verdict;
  std::vector<std::string> shapes;
};

views::TextView& click_hottest_function(WindowDriver& driver) {
  QTableView& rows = driver.list("Functions").rows();
  click(*rows.viewport(), rows.visualRect(rows.model()->index(0, 0)).center());
  const FunctionId hottest = std::get<FunctionId>(driver.place());
  for (const Function& other : driver.recording().functions) {
    if (other.owner == Owner::User) EXPECT_LE(other.self_ticks, driver.recording().functions[hottest].self_ticks);
  }
  const std::string name(driver.recording().functions[hottest].name);
  EXPECT_THAT(current_line_text(source_view(driver)), HasSubstr("function " + name));
  EXPECT_THAT(shown_text(driver.details()), HasSubstr(name));
  return source_view(driver);
}

views::CardView& expect_read(WindowDriver& driver, views::TextView& view, const ExpectedRead& read) {
  SCOPED_TRACE(read.context);
  const std::size_t byte = byte_of(view, read.context, read.name);
  view.go_to_byte(byte);
  move_mouse(driver.window(), {1, 1});
  EXPECT_EQ(drawn_tone(view, view.rect_of(byte, byte + read.name.size())), read.tone);
  views::CardView& card = driver.hover(view, byte + 1);
  EXPECT_EQ(card.card().tone, read.tone);
  EXPECT_EQ(card.card().title, read.verdict);
  EXPECT_THAT(shown_text(card), HasSubstr("Uninitialised"));
  for (const std::string& shape : read.shapes) EXPECT_THAT(shown_text(card), HasSubstr(shape));
  return card;
}

// The pointer travels into the card, as a user's does.
void follow_shape_and_go_back(WindowDriver& driver, views::CardView& card, const std::string& property,
                              const QString& picture) {
  const Place before = driver.place();
  const views::Page* page = &driver.current_page();
  const std::string details = shown_text(driver.details());
  move_mouse(*card.viewport(), {6, 6});
  QTest::qWait(400);
  ASSERT_EQ(driver.hover_card(), &card);
  click_link<ShapeId>(card);
  ASSERT_TRUE(std::holds_alternative<ShapeId>(driver.place()));
  EXPECT_EQ(driver.hover_card(), nullptr);
  EXPECT_THAT(shown_text(driver.details()), HasSubstr(property));
  EXPECT_THAT(shown_text(driver.details()), testing::ContainsRegex("[Ss]mall integer|Smi"));
  if (!picture.isEmpty()) driver.screenshot(picture);

  driver.click_button("Back");
  EXPECT_EQ(driver.place(), before);
  EXPECT_EQ(&driver.current_page(), page);
  EXPECT_EQ(shown_text(driver.details()), details);
  driver.click_button("Forward");
  EXPECT_TRUE(std::holds_alternative<ShapeId>(driver.place()));
}

TEST(Shapes, TheExampleLeadsFromTheStartPageToAShapeAndBack) {
  WindowDriver driver;
  driver.screenshot("start");
  driver.click_button("A shop in JavaScript");
  driver.screenshot("overview");
  views::TextView& view = click_hottest_function(driver);
  expect_read(driver, view, {"parcel.weight", "weight", Tone::Good, "Monomorphic: 1 shape", {"{weight}"}});
  expect_read(
      driver, view,
      {"customer.discount", "discount", Tone::Warning, "Polymorphic: 2 shapes", {"{discount}", "{name, discount}"}});
  expect_read(driver, view, {"].visits", "visits", Tone::Warning, "Monomorphic: dictionary", {}});
  click_row(driver.list("Functions"), "total");
  views::CardView& card = expect_read(driver, view,
                                      {"item.price",
                                       "price",
                                       Tone::Bad,
                                       "Megamorphic: 5 shapes",
                                       {"{sku, price, quantity}", "{quantity, sku, price}"}});
  driver.screenshot("hover");
  follow_shape_and_go_back(driver, card, "quantity", "shape");
}

TEST(Shapes, AnOpenCardGoesWithItsOwner) {
  WindowDriver driver({javascript_example()});
  auto& lanes = find_visible<views::LanesView>(driver.window());
  move_mouse(lanes, lanes.lane_area(0).center());
  ASSERT_NE(driver.hover_card(), nullptr);
  driver.press(QKeySequence("F5"));
  EXPECT_EQ(driver.hover_card(), nullptr);
}

class CorpusShapes : public testing::TestWithParam<const char*> {};

TEST_P(CorpusShapes, ReadsOfOneTwoAndFiveShapes) {
  SKIP_WITHOUT_CORPUS();
  WindowDriver driver({corpus_path("v8") / GetParam() / "shapes.log.xz"});
  views::TextView& view = click_hottest_function(driver);
  expect_read(driver, view, {"function sum1", "value", Tone::Good, "Monomorphic: 1 shape", {"{value, prop_0}"}});
  expect_read(
      driver, view,
      {"function sum2", "value", Tone::Warning, "Polymorphic: 2 shapes", {"{value, prop_0}", "{value, prop_1}"}});
  // This V8 has a state of its own for many shapes that keep the property in one place.
  const bool homomorphic = std::string_view(GetParam()) == "chromium156";
  views::CardView& card = expect_read(driver, view,
                                      {"function sum5",
                                       "value",
                                       homomorphic ? Tone::Warning : Tone::Bad,
                                       homomorphic ? "Homomorphic: 5 shapes" : "Megamorphic: 5 shapes",
                                       {"{value, prop_0}", "{value, prop_4}"}});
  follow_shape_and_go_back(driver, card, "prop_", {});
}

INSTANTIATE_TEST_SUITE_P(Runtimes, CorpusShapes, testing::Values("node16", "node20", "node26", "deno2", "chromium156"));

TEST(Shapes, ADeoptIsExplainedFromTheGutter) {
  WindowDriver driver({javascript_example()});
  driver.go_to("cart.js:32");
  views::TextView& view = source_view(driver);
  const QRect line = view.rect_of(view.text().line_start(31), view.text().line_start(31));
  move_mouse(*view.viewport(), {line.left() - 14, line.center().y()});
  ASSERT_NE(driver.hover_card(), nullptr);
  EXPECT_EQ(driver.hover_card()->card().tone, Tone::Deopt);
  EXPECT_THAT(driver.hover_card()->card().title, StartsWith("Deopt: overflow"));
  EXPECT_THAT(shown_text(*driver.hover_card()), HasSubstr("integer"));
  driver.screenshot("deopt");

  move_mouse(driver.window(), {1, 1});
  wait_until([&] { return driver.hover_card() == nullptr; });
}

TEST(Shapes, MarksSitOnTheirWordsAfterTabsEmojiAndCrlf) {
  const ScratchFolder folder;
  WindowDriver driver({record_script(folder, "odd.js",
                                     "function read(o) {\r\n\t/*😀漢\t*/\treturn o.price;\r\n}\r\n"
                                     "for (let i = 0; i < 99; i++) read({price: i});\r\n")});
  driver.go_to("odd.js:2");
  views::TextView& view = source_view(driver);
  const QRect first = view.rect_of(0, 10);
  const double cell = first.width() / 10.0;
  // A tab to 4, "/*" to 6, two wide characters to 10, a tab to 12, "*/" to 14, a tab to 16, "return o." to 25.
  const auto cells = [&](int from, int count) {
    return QRect(first.left() + qRound(from * cell) + 1, first.bottom() + 1, qRound(count * cell) - 2, first.height());
  };
  EXPECT_EQ(drawn_tone(view, cells(25, 1)), Tone::Good);
  EXPECT_EQ(drawn_tone(view, cells(29, 1)), Tone::Good);
  EXPECT_EQ(drawn_tone(view, cells(24, 1)), Tone::Neutral);
  EXPECT_EQ(drawn_tone(view, cells(30, 1)), Tone::Neutral);
  move_mouse(*view.viewport(), cells(24, 1).center());
  EXPECT_EQ(driver.hover_card(), nullptr);
  move_mouse(*view.viewport(), cells(25, 1).center());
  EXPECT_NE(driver.hover_card(), nullptr);
}

TEST(Shapes, AFindingStaysInTheDetailsWhileItsLinesAreVisited) {
  WindowDriver driver({javascript_example()});
  click_row(driver.list("Findings"), "another order");
  click_link<Position>(driver.details());
  ASSERT_TRUE(std::holds_alternative<Position>(driver.place()));
  EXPECT_EQ(driver.details().card().title, "Same properties in another order");
}

}  // namespace
}  // namespace jitlens::test
