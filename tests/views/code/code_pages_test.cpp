#include <gmock/gmock.h>

#include <QComboBox>
#include <QDialog>

#include "core/base/text.h"
#include "tests/support/kernels.h"
#include "tests/views/support/window_driver.h"
#include "views/canvas/canvas.h"
#include "views/shared/controls.h"

namespace jitlens::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using views::TextView;

TextView& pane(const WindowDriver& driver, const QString& name) {
  return find_visible<TextView>(driver.current_page(), name);
}

/// Clicks the first character of the line, where there is no mark.
void click_line(TextView& view, std::string_view text) {
  const std::uint32_t line = line_with(view.text(), text);
  view.reveal_line(line);
  const std::size_t start = view.text().line_start(line);
  click(*view.viewport(), view.rect_of(start, start + 1).center());
}

void click_text(TextView& view, std::size_t byte) {
  view.reveal_line(view.text().line_index_of(byte));
  click(*view.viewport(), view.rect_of(byte, byte + 1).center());
}

TEST(MachineCodePage, SelectingInOnePaneMarksTheOthersThroughInlinedFrames) {
  const Kernels kernels;
  WindowDriver driver({kernels.record()}, kernels.options());
  click_row(driver.list("Listings"), "outer");
  TextView& code = pane(driver, "machine code");
  TextView& source = pane(driver, "source");
  TextView& bytecode = pane(driver, "bytecode");
  const std::uint32_t call = line_with(code.text(), " kept");

  click_line(code, " kept");
  EXPECT_THAT(current_line_text(source), HasSubstr("return kept(count) + 1;"));
  EXPECT_THAT(source.tinted_lines(), testing::ElementsAre(27, 32, 35));
  EXPECT_EQ(current_line_text(bytecode), "invokestatic Kernels.kept(int)");
  EXPECT_THAT(shown_text(driver.details()),
              HasSubstr("kept was not inlined. The call is in inner, inlined into middle, inlined into outer."));
  driver.screenshot("machine-code-call");

  QTest::keyClick(&find_visible<QComboBox>(driver.current_page()), Qt::Key_Down);
  settle();
  EXPECT_EQ(current_line_text(bytecode), "invokestatic Kernels.inner(int)");

  click_line(source, "return middle(count)");
  EXPECT_THAT(code.tinted_lines(), Contains(call));
  EXPECT_THAT(bytecode.tinted_lines(), Contains(line_with(bytecode.text(), "Kernels.middle")));

  click_line(bytecode, "monitorenter");
  EXPECT_THAT(current_line_text(source), HasSubstr("synchronized (LOCK)"));
  EXPECT_FALSE(code.tinted_lines().empty());
  EXPECT_THAT(code.tinted_lines(), testing::Not(Contains(call)));

  driver.window().resize(2300, 1000);
  settle();
  EXPECT_GT(code.mapToGlobal(QPoint()).x(), bytecode.mapToGlobal(QPoint()).x());
  driver.screenshot("machine-code-wide");

  click_line(code, " kept");
  click_link<CallId>(driver.details());
  EXPECT_EQ(driver.recording().calls[std::get<CallId>(driver.place())].outcome, Outcome::Refused);
}

TEST(MachineCodePage, ANarrowPageShowsTheSourceOrTheBytecode) {
  const Kernels kernels;
  WindowDriver driver({kernels.record()}, kernels.options());
  driver.window().resize(1280, 720);
  click_row(driver.list("Listings"), "outer");
  click_line(pane(driver, "machine code"), " kept");
  EXPECT_EQ(pane(driver, "source").width(), driver.current_page().width());
  driver.screenshot("machine-code-narrow");

  driver.click_button("Show the bytecode in place of the source");
  EXPECT_EQ(visible_parts<TextView>(driver.current_page()).size(), 2U);
  const TextView& bytecode = pane(driver, "bytecode");
  EXPECT_EQ(current_line_text(bytecode), "invokestatic Kernels.kept(int)");
  EXPECT_LE(bytecode.first_visible_line(), bytecode.current_line());
  EXPECT_GE(bytecode.last_visible_line(), bytecode.current_line());
}

TEST(MachineCodePage, AListingNeedsNoClassFileForItsSource) {
  WindowDriver driver;
  driver.open({.texts = {{"Pasted text", text_of(kernels_path("x86-jdk17.txt"))}},
               .options = {.source_path = {kernels_path()}}});
  driver.context().navigator().go(ListingPlace{.listing = listing_of(driver.recording(), "add").id});
  settle();
  EXPECT_THAT(current_line_text(pane(driver, "source")), HasSubstr("a[i] += b[i];"));
  driver.screenshot("machine-code-without-class");
}

TEST(MachineCodePage, OpensFromAMethodsCardWhileItsSourceIsInFront) {
  WindowDriver driver({java_example()});
  click_row(driver.list("Methods"), "Shop::checkout");
  ASSERT_EQ(driver.current_page().windowTitle(), "Shop.java");
  click_link<ListingPlace>(driver.details());
  EXPECT_EQ(driver.current_page().windowTitle(), "Machine code");
}

TEST(MachineCodePage, OpensAtTheVectorLoopWithTheColdCodeFolded) {
  const Kernels kernels;
  WindowDriver driver({kernels_path("x86-jdk17.txt")}, kernels.options());
  const present::OpenedListing add = listing_of(driver.recording(), "add");
  driver.context().navigator().go(ListingPlace{.listing = add.id});
  settle();
  TextView& code = pane(driver, "machine code");
  const CodeBlock& head = add.code->blocks[add.code->loops[add.code->main_loop].head];
  EXPECT_LE(code.first_visible_line(), head.line);
  EXPECT_GE(code.last_visible_line(), add.code->instructions[InstructionId(head.end - 1)].line);
  EXPECT_TRUE(code.row_map().is_folded(line_with(code.text(), "UncommonTrapBlob")));
  EXPECT_THAT(current_line_text(pane(driver, "source")), HasSubstr("a[i] += b[i];"));
  driver.screenshot("machine-code-loop");

  const std::uint32_t jump = line_with(code.text(), "jbe     B");
  const std::string target(after_last(code.text().line_at(jump), ' '));
  click_text(code, code.text().line_start(jump + 1) - 2);
  EXPECT_EQ(current_line_text(code), target + ":");

  driver.click_button("AT&T syntax in place of Intel's");
  EXPECT_THAT(std::string(code.text().text()), HasSubstr("%zmm0"));
  EXPECT_EQ(current_line_text(code), target + ":");

  driver.click_button("Graph");
  auto& canvas = find_visible<views::Canvas>(driver.current_page());
  ASSERT_NE(canvas.picture(), nullptr);
  EXPECT_THAT(canvas.picture()->diagram().boxes,
              Contains(testing::Field(&graph::DiagramBox::label, HasSubstr("loop, 512-bit vectors"))));
  driver.screenshot("machine-code-graph");
}

TEST(MachineCodePage, ExplainsTheTokensOfAPastedListing) {
  WindowDriver driver;
  driver.open({.texts = {{"Pasted text", text_of(kernels_path("opto.txt"))}}});

  TextView& code = pane(driver, "machine code");
  EXPECT_THROW(pane(driver, "source"), std::runtime_error);
  EXPECT_THAT(shown_text(driver.hover(code, code.text().text().find("L[1]=rsp"))),
              HasSubstr("on the stack at rsp + 8"));
  driver.screenshot("machine-code-token");
  EXPECT_THAT(shown_text(driver.hover(code, code.text().text().find("Kernels::kept"))), HasSubstr("held lock"));
}

TEST(BytecodePage, FollowsTheSourceAndBack) {
  const Kernels kernels;
  WindowDriver driver({kernels.record()}, kernels.options());
  driver.go_to("pick");
  driver.page("Bytecode");
  TextView& bytecode = pane(driver, "bytecode");
  TextView& source = pane(driver, "source");
  click_line(bytecode, "Pair.second");
  EXPECT_THAT(current_line_text(source), HasSubstr("case 1:"));
  click_text(bytecode, bytecode.text().text().find("default: ") + 9);
  EXPECT_EQ(current_line_text(bytecode), "new IllegalArgumentException");

  click_line(source, "return middle(count)");
  EXPECT_THAT(bytecode.tinted_lines(), Contains(line_with(bytecode.text(), "Kernels.middle")));
  driver.screenshot("bytecode");
}

TEST(BytecodePage, WithoutTheSourceTheBytecodeStandsInForIt) {
  const ScratchFolder folder;
  const std::filesystem::path example = java_example();
  copy(example / "classes", folder.path() / "classes", std::filesystem::copy_options::recursive);
  WindowDriver driver({folder.write("shop.log", text_of(example / "shop.log.xz"))},
                      {.class_path = {folder.path() / "classes"}});
  click_row(driver.list("Virtual calls"), "price");
  EXPECT_EQ(driver.current_page().windowTitle(), "Shop.java");
  EXPECT_THAT(current_line_text(pane(driver, "bytecode")), HasSubstr("Item.price"));
  driver.screenshot("bytecode-for-source");
  click_row(driver.list("Findings"), "too big");
  const TextView& bytecode = pane(driver, "bytecode");
  EXPECT_THAT(bytecode.tinted_lines(), Contains(line_with(bytecode.text(), "Shop.shipping")));

  const views::Page& page = driver.page("Bytecode");
  EXPECT_THAT(visible_parts<views::EmptyState>(page), testing::IsEmpty());
  driver.click_button("Locate the source…");
  EXPECT_EQ(visible_parts<QDialog>(driver.window()).size(), 1U);
}

}  // namespace
}  // namespace jitlens::test
