#include "core/model/mappings.h"

#include <gtest/gtest.h>

#include <string>

namespace jitlens {
namespace {

Mappings parsed(std::string_view text) {
  return Mappings::parse({{.text = text}}).value();
}

TEST(Mappings, FindEverySegmentOfALongLine) {
  // Each segment is two columns after the last, and one line further down in the original.
  std::string text = ";;AAAA";
  for (int segment = 1; segment < 1000; ++segment) text += ",EACA";
  const Mappings mappings = parsed(text);
  for (std::uint32_t column = 0; column < 2000; ++column) {
    ASSERT_EQ(mappings.at(2, column).value_or(Mappings::Segment()).original_line, column / 2) << column;
  }
  EXPECT_FALSE(mappings.at(1, 0));
  EXPECT_FALSE(mappings.at(3, 0));
}

TEST(Mappings, MayBeOutOfOrder) {
  // Columns 8, 2 and 4, for the original lines 0, 1 and 2.
  const Mappings mappings = parsed("QAAA,NACA,EACA");
  for (const auto& [column, line] : {std::pair(3U, 1U), {4U, 2U}, {7U, 2U}, {9U, 0U}}) {
    const Mappings::Segment segment = mappings.at(0, column).value_or(Mappings::Segment());
    EXPECT_TRUE(segment.has_original());
    EXPECT_EQ(segment.original_line, line) << column;
  }
}

TEST(Mappings, ThatAreDamagedAreRefused) {
  for (const std::string_view text : {"AAAA,g", "AAAAAA", "AA A", "gggggggggA"})
    EXPECT_FALSE(Mappings::parse({{.text = text}})) << text;
}

}  // namespace
}  // namespace jitlens
