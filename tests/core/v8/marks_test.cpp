#include <gtest/gtest.h>

#include "tests/core/v8/log_builder.h"
#include "tests/support/loading.h"

namespace jitlens {
namespace {

// The text that the mark of one record on the last line covers.
std::string marked(std::string_view escaped_source, std::string_view kind, int column, std::string_view key,
                   int line = 1) {
  const auto recording =
      test::load_text(test::LogBuilder(escaped_source).ic(kind, line, column, "0,1", "0x10", key).text());
  const present::Mark mark = present::annotate(*recording, ScriptId(0)).marks.at(0);
  return fmt::format("{}@{}",
                     recording->scripts[ScriptId(0)].text.get()->text().substr(mark.begin, mark.end - mark.begin),
                     mark.begin);
}

TEST(JavaScriptMarks, CoverTheNameOfAReadOrAStore) {
  EXPECT_EQ(marked("sum += item.price;", "LoadIC", 13, "price"), "price@12");
  EXPECT_EQ(marked("this.left = left;", "StoreIC", 11, "left"), "left@5");
  EXPECT_EQ(marked("o.count += 1;", "StoreIC", 9, "count"), "count@2");
  EXPECT_EQ(marked("o.count++;", "StoreIC", 8, "count"), "count@2");
  EXPECT_EQ(marked("return Object.keys(o)", "LoadGlobalIC", 1, "Object"), "Object@7");
  EXPECT_EQ(marked("const {b: bb} = o;", "LoadIC", 11, "b"), "b@7");
  EXPECT_EQ(marked("while (Date.now() < end) {}", "LoadGlobalIC", 19, "Date"), "Date@7");
  EXPECT_EQ(marked("a?.b", "LoadIC", 2, "b"), "b@3");
  EXPECT_EQ(marked("x = {w: item.q};", "StoreIC", 14, "w"), "w@5");
  EXPECT_EQ(marked("this.#p", "KeyedLoadIC", 6, "symbol(\"#p\" hash 1)"), "#p@5");
}

TEST(JavaScriptMarks, CoverTheBracketsOfAKeyedAccess) {
  EXPECT_EQ(marked("a[b[']']] + 1", "KeyedLoadIC", 2, "0"), "[b[']']]@1");
  EXPECT_EQ(marked("o[k] += 1;", "KeyedStoreIC", 3, "a"), "[k]@1");
  EXPECT_EQ(marked("grid[y][x] = 0;", "KeyedStoreIC", 12, "0"), "[x]@7");
  EXPECT_EQ(marked("o['a b']", "LoadIC", 2, "a b"), "['a b']@1");
}

TEST(JavaScriptMarks, CoverTheTokenWhereNothingIsNamed) {
  EXPECT_EQ(marked("for (const x of list) {}", "LoadIC", 17, "next"), "list@16");
}

TEST(JavaScriptMarks, StayExactAfterTabsCrlfAndEmoji) {
  EXPECT_EQ(marked("//\\x0d\\n\\x09'\\ud83d\\ude00'.l\\xe4nge;", "LoadIC", 7, "l\\xe4nge", 2), "länge@12");
}

}  // namespace
}  // namespace jitlens
