#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <map>

#include "tests/core/graph/graphs.h"

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Query, FollowsInputsInSlotOrderAndPrintsThemReversed) {
  EXPECT_THAT(answer_to(*graph_of(kCountedLoop), R"(find_node(36)->dump_bfs(2, 0, "+"))"),
              ElementsAre(34, 26, 35, 27, 36));
}

TEST(Query, ShowsTheBoundaryWithoutExpandingIt) {
  EXPECT_THAT(answer_to(*graph_of(kCountedLoop), R"(33->dump_bfs(9, 0, "dCM-S"))"),
              ElementsAre(21, 24, 25, 26, 32, 33, 34, 35, 36));
}

TEST(Query, FindsALoopFromANodeToItself) {
  EXPECT_THAT(answer_to(*graph_of(kCountedLoop), R"((gdb) p find_node(20)->dump_bfs(5,find_node(20),"c-A"))"),
              ElementsAre(20, 26, 27, 36, 37));
  EXPECT_THAT(answer_to(*graph_of(kCountedLoop), R"(20->dump_bfs(4, 20, "c-A"))"), ElementsAre(20));
}

TEST(Query, NeverPassesThroughRootOrAlongPrecedenceInputs) {
  EXPECT_THAT(answer_to(*graph_of(kCountedLoop), R"(11->dump_bfs(9, 0, "+"))"), ElementsAre(0, 11));
  const auto graph = graph_of("5 LoadI === _ _ _ [[ 6 ]]\n6 StoreI === _ _ _ _ |5 [[ ]]\n");
  EXPECT_THAT(answer_to(*graph, "6->dump_bfs(1, 0, 0)"), ElementsAre(6));
  EXPECT_THAT(answer_to(*graph, R"(5->dump_bfs(1, 0, "-"))"), ElementsAre(5, 6));
}

TEST(Query, SaysWhenItMeetsNodesThatAreNotListed) {
  const auto graph = graph_of("5 AddI === _ 3 4 [[ 6 ]]\n");
  EXPECT_THAT(answer_to(*graph, R"(5->dump_bfs(1, 0, "+"))"), ElementsAre(4, 3, 5));
  const graph::Answer filtered = must(graph::run_query(*graph, must(graph::parse_call(R"(5->dump_bfs(1, 0, "d"))"))));
  EXPECT_EQ(filtered.rows.size(), 1U);
  EXPECT_EQ(filtered.unknown_nodes, 2U);
}

TEST(Query, ACallReadsBackAsItWasWritten) {
  const std::string call = R"(find_old_node(7)->dump_bfs(3, find_node(9), "cmDX+-AS#@B$"))";
  EXPECT_EQ(graph::call_text(must(graph::parse_call(call))), call);
  EXPECT_THAT(graph::parse_call(R"(1->dump_bfs(-1, 0, "c"))").error().message, HasSubstr("not negative"));
  EXPECT_THAT(graph::parse_call(R"(1->dump_bfs(1, 0, "cq"))").error().message, HasSubstr("does not know"));
  EXPECT_FALSE(graph::parse_call(")->dump_bfs("));
}

TEST(FindNodes, ByNumberNameOrProperty) {
  const auto graph = graph_of(kCountedLoop);
  const auto found = [&](std::string_view text) { return numbers_of(*graph, graph::find_nodes(*graph, text)); };
  EXPECT_THAT(found("21"), ElementsAre(21));
  EXPECT_THAT(found("countedloop"), ElementsAre(20, 36));
  EXPECT_THAT(found("range_check"), ElementsAre(29));
  EXPECT_THAT(found("jvms=demo::next"), ElementsAre(33));
  EXPECT_THAT(found("999"), ElementsAre());
}

// Tries every walk, to compare the breadth-first search with.
struct Walks {
  const Graph& graph;
  const graph::Query& query;
  std::map<NodeId, std::uint32_t> distance;
  std::map<NodeId, std::uint32_t> through;  // The shortest walk to the target that passes it.
  std::vector<NodeId> walk;

  std::vector<NodeId> steps_from(NodeId id) const {
    const GraphNode& node = graph.nodes[id];
    std::vector<NodeId> next;
    if (node.number != query.start && (node.passes & query.options.visit) == 0) return next;
    for (const NodeInput& input : query.options.inputs ? node.inputs : std::vector<NodeInput>())
      next.push_back(input.node);
    if (query.options.outputs) std::ranges::copy(node.outputs, std::back_inserter(next));
    std::erase_if(next, [&](NodeId other) {
      const GraphNode& reached = graph.nodes[other];
      return reached.number != query.start && (reached.passes & (query.options.visit | query.options.boundary)) == 0;
    });
    return next;
  }

  void extend(NodeId id) {
    const auto length = static_cast<std::uint32_t>(walk.size());
    const auto lower = [&](std::uint32_t& known) { known = std::min(known, length); };
    walk.push_back(id);
    lower(distance.try_emplace(id, length).first->second);
    if (graph.nodes[id].number == query.target) {
      for (const NodeId passed : walk) lower(through.try_emplace(passed, length).first->second);
    }
    if (length < query.distance) {
      for (const NodeId next : steps_from(id)) extend(next);
    }
    walk.pop_back();
  }
};

Graph arbitrary_graph() {
  Graph graph;
  const auto count = *rc::gen::inRange<std::uint32_t>(1, 10);
  for (std::uint32_t number = 0; number < count; ++number) {
    GraphNode& node = graph.nodes[graph.find_or_add(number)];
    node.name = "Node";
    node.passes = *rc::gen::inRange<Categories>(1, kAllCategories + 1);
    for (std::uint32_t slot = 0, slots = *rc::gen::inRange(0U, 4U); slot < slots; ++slot) {
      node.inputs.push_back({.node = NodeId(*rc::gen::inRange(0U, count)), .slot = slot});
    }
  }
  graph.derive_outputs();
  return graph;
}

TEST(Query, AgreesWithTryingEveryWalk) {
  EXPECT_TRUE(rc::check([] {
    const Graph graph = *rc::gen::resize(100, rc::gen::exec(arbitrary_graph));
    const auto pick = [](std::size_t from, std::size_t to) {
      return static_cast<std::uint32_t>(*rc::gen::resize(100, rc::gen::inRange(from, to)));
    };
    const std::uint32_t directions = pick(1, 4);
    graph::Query query{.start = pick(0, graph.nodes.size()),
                       .target = pick(0, graph.nodes.size()),
                       .distance = pick(0, 5),
                       .options = {.inputs = (directions & 1U) != 0,
                                   .outputs = (directions & 2U) != 0,
                                   .visit = static_cast<Categories>(pick(1, 32)),
                                   .boundary = static_cast<Categories>(pick(0, 32))}};
    Walks walks{graph, query};
    walks.extend(graph.find(query.start));

    std::vector<graph::QueryRow> path = must(graph::run_query(graph, query)).rows;
    const auto reached = walks.distance.find(graph.find(*query.target));
    RC_ASSERT(path.size() == (reached == walks.distance.end() ? 0 : reached->second + 1));
    std::ranges::sort(path, {}, &graph::QueryRow::distance);
    for (std::size_t step = 1; step < path.size(); ++step)
      RC_ASSERT(std::ranges::count(walks.steps_from(path[step - 1].node), path[step].node) > 0);
    if (!path.empty()) RC_ASSERT(path.back().node == reached->first);

    query.options.all_paths = true;
    std::map<NodeId, std::uint32_t> through;
    for (const graph::QueryRow& row : must(graph::run_query(graph, query)).rows)
      through[row.node] = *row.all_paths_distance;
    RC_ASSERT(through == walks.through);

    query.target.reset();
    std::map<NodeId, std::uint32_t> distance;
    for (const graph::QueryRow& row : must(graph::run_query(graph, query)).rows) distance[row.node] = row.distance;
    RC_ASSERT(distance == walks.distance);
  }));
}

}  // namespace
}  // namespace jitlens::test
