#include <gmock/gmock.h>

#include "tests/core/graph/graphs.h"

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(GraphText, ReadsQuotedColouredTabbedAndWrappedLines) {
  const auto graph = graph_of(
      "Look at this:\r\n> \x1b[34m 7\x1b[0m\t\x1b[34mAddI\x1b[0m\t=== _ o7 6 [[ 8\r\n> 9 ]] !jvms: A::b at bci:3 (line "
      "12)\r\n"
      "> 8 Return === 1 2 3 4 5 returns 7 [[ 0 ]]\r\n");
  const GraphNode& add = node_numbered(*graph, 7);
  EXPECT_THAT(numbers_of(*graph, add.outputs), ElementsAre(8, 9));
  EXPECT_TRUE(graph->nodes[add.input_at(1)].is_placeholder());
  EXPECT_EQ(graph->nodes[add.input_at(1)].number, 7 | kOldNode);
  EXPECT_EQ(add.frames.at(0).method, "A::b");
  EXPECT_EQ(add.frames.at(0).line, 12U);
  EXPECT_EQ(node_numbered(*graph, 8).input_at(5), graph->find(7));
}

TEST(GraphText, JoinsDumpsUntilOneContradictsThem) {
  const auto recording = load_text(
      "(rr) p n->dump(1)\n5 AddI === _ 3 4 [[ ]]\nAnd then:\n(rr) p m->dump(1)\n3 ConI === 0 [[ 5 ]]\n5 AddI === _ 3 4 "
      "[[ ]]\n"
      "\n9 ConI === 0 [[ 5 ]]\n5 MulI === _ 9 4 [[ ]]\n");
  ASSERT_EQ(recording->graphs->graphs.size(), 2U);
  EXPECT_EQ(node_numbered(*graph_at(*recording, 0), 3).name, "ConI");
  EXPECT_FALSE(graph_at(*recording, 0)->find(9));
  EXPECT_EQ(node_numbered(*graph_at(*recording, 1), 9).name, "ConI");
}

TEST(GraphText, ALineCutInsideItsEdgesIsLeftOut) {
  const auto recording = load_text("5 AddI === _ 3 4 [[ 6 ]]\n6 MulI === _ 5 1");
  EXPECT_FALSE(recording->complete);
  EXPECT_TRUE(node_numbered(*graph_at(*recording), 6).is_placeholder());
}

TEST(GraphText, WhatAProgramPrintsIsNoGraph) {
  const auto recording =
      load_text("AFTER: lunch\n3 apples === 3 pears\n\nAFTER: ITER_GVN1\n5 AddI === _ 3 4 [[ 6 ]]\n");
  EXPECT_EQ(recording->graphs->graphs.size(), 1U);
  EXPECT_TRUE(recording->problems.all().empty());
}

TEST(GraphCard, ShowsEdgesFramesAndProperties) {
  const std::string card = card_text(*load_text(kCountedLoop), GraphPlace{GraphId(0), 33});
  for (const char* part : {"33 AddI", "21 Phi", "12 ConI 2", "34 CmpI", "Demo::next", "line 9", "bci\u00a012", "[19]"})
    EXPECT_THAT(card, HasSubstr(part));
}

}  // namespace
}  // namespace jitlens::test
