#include "core/graph/loops.h"

#include <gmock/gmock.h>

#include "tests/core/graph/graphs.h"

namespace jitlens::test {
namespace {

using testing::ElementsAre;

TEST(Loops, HaveKindStrideBodyAndPhiCycles) {
  const auto graph = graph_of(kCountedLoop);
  const std::vector<graph::Loop> loops = graph::find_loops(*graph);
  ASSERT_EQ(loops.size(), 1U);
  EXPECT_EQ(loops[0].kind, "counted, main, strip-mined");
  EXPECT_EQ(loops[0].stride, 2);
  EXPECT_THAT(numbers_of(*graph, loops[0].body), ElementsAre(20, 26, 27, 36, 37));
  EXPECT_THAT(numbers_of(*graph, graph::phi_cycle(*graph, loops[0], graph->find(21))), ElementsAre(21, 33));
  EXPECT_THAT(numbers_of(*graph, graph::phi_cycle(*graph, loops[0], graph->find(22))), ElementsAre(22, 32));
}

TEST(Loops, NestBeforeTheCompilerKnowsThem) {
  const auto graph = graph_of(
      "1 Region === 1 9 6 [[ ]]\n2 Region === 2 1 4 [[ ]]\n3 If === 2 [[ ]]\n4 IfTrue === 3 [[ ]]\n5 IfFalse === 3 [[ "
      "]]\n6 SafePoint === 5 [[ ]]\n"
      "10 Phi === 1 20 12 [[ ]]\n11 Phi === 2 10 12 [[ ]]\n12 AddI === _ 11 20 [[ ]]\n20 ConI === 0 [[ ]]\n");
  const std::vector<graph::Loop> loops = graph::find_loops(*graph);
  ASSERT_EQ(loops.size(), 2U);
  EXPECT_EQ(loops[0].body.size(), 6U);
  EXPECT_EQ(loops[1].depth, 1U);
  EXPECT_THAT(numbers_of(*graph, loops[1].body), ElementsAre(2, 3, 4));
  EXPECT_THAT(numbers_of(*graph, graph::phi_cycle(*graph, loops[0], graph->find(10))), ElementsAre(10, 11, 12));
  EXPECT_THAT(numbers_of(*graph, graph::phi_cycle(*graph, loops[1], graph->find(11))), ElementsAre(11, 12));
}

TEST(Loops, AHeadWithoutItsCycleIsStillListed) {
  const std::vector<graph::Loop> loops = graph::find_loops(*graph_of("7 CountedLoop === 7 5 9 [[ 7 ]] stride: -1\n"));
  ASSERT_EQ(loops.size(), 1U);
  EXPECT_EQ(loops[0].stride, -1);
  EXPECT_TRUE(loops[0].latches.empty());
}

}  // namespace
}  // namespace jitlens::test
