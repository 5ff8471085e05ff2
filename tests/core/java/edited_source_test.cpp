#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/present/lookup.h"
#include "tests/support/loading.h"
#include "tests/support/paths.h"

namespace jitlens::test {
namespace {

// The example's log and classes, with the source after an edit. Empty if that source is shown.
std::string objection_to(std::string_view from, std::string_view to) {
  const std::filesystem::path example = java_example();
  const ScratchFolder folder;
  folder.write("shop/Shop.java", replace_all(text_of(example / "src/shop/Shop.java"), from, to));
  const auto recording = load_files({example / "shop.log.xz"}, {.source_path = {folder.path()}});
  const Result<SourceText>& text = recording->scripts[present::find_script(*recording, "Shop.java").value()].text.get();
  return text ? "" : text.error().message;
}

TEST(EditedSource, IsNotShownOnceItsLinesHaveMoved) {
  using testing::HasSubstr;
  EXPECT_THAT(objection_to("package shop;", "package shop;\n"), HasSubstr("has changed since it was compiled"));
  EXPECT_THAT(objection_to("        int sum = 0;\n", ""), HasSubstr("has changed since it was compiled"));
}

TEST(EditedSource, IsShownWhileItsLinesStay) {
  EXPECT_EQ(objection_to("\n", "\r\n"), "");
  EXPECT_EQ(objection_to("sum += item.price();", "sum += 2 * item.cost(); // dearer"), "");
}

}  // namespace
}  // namespace jitlens::test
