#include "views/source/file_lookup.h"

#include <QDialog>
#include <QPlainTextEdit>

#include "tests/views/window/fixtures.h"
#include "views/shared/strings.h"

namespace jitlens::test {
namespace {

using testing::HasSubstr;

// Its one line comes from line 3 of cart.ts.
constexpr std::string_view kGenerated =
    "function read(o){return o.price}read({price:1});read({price:2});\n"
    "//# sourceMappingURL=cart.js.map\n";
constexpr std::string_view kMap = R"({"version":3,"sources":["cart.ts"],"names":[],"mappings":"AAEA",)"
                                  R"("sourcesContent":["// Typed.\n\nconst read = (o: Item) => o.price;\n"]})";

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

}  // namespace
}  // namespace jitlens::test
