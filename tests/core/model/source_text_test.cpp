#include "core/model/source_text.h"

#include <gtest/gtest.h>

namespace jitlens {
namespace {

TEST(SourceText, SplitsAtEveryKindOfLineEnd) {
  const SourceText text("a\r\nb\rc\u2028d\n", SourceText::Breaks::JavaScript);
  ASSERT_EQ(text.line_count(), 5);
  EXPECT_EQ(text.line_at(0), "a");
  EXPECT_EQ(text.line_at(1), "b");
  EXPECT_EQ(text.line_at(2), "c");
  EXPECT_EQ(text.line_at(3), "d");
  EXPECT_EQ(SourceText("c\u2028d").line_count(), 1);
}

TEST(SourceText, CountsColumnsInUtf16UnitsAcrossIndexBlocks) {
  std::string line;
  for (int i = 0; i < 300; ++i) line += "😀é\t";
  const SourceText text("first\n" + line + "x");
  const std::size_t byte = text.byte_at({.line = 2, .column = 1201});
  EXPECT_EQ(text.text().substr(byte), "x");
  EXPECT_EQ(text.point_at(byte).column, 1201);
  EXPECT_EQ(text.byte_at({.line = 1, .column = 99}), 5);
}

TEST(SourceText, NumbersLinesFromItsOrigin) {
  SourceText text("ab\ncd");
  text.set_origin({.line = 10, .column = 9});
  EXPECT_EQ(text.byte_at({.line = 10, .column = 10}), 1);
  EXPECT_EQ(text.point_at(4).line, 11);
  EXPECT_EQ(text.point_at(4).column, 2);
}

}  // namespace
}  // namespace jitlens
