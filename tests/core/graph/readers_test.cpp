#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/graph/diagrams.h"
#include "core/graph/layout/layout.h"
#include "core/graph/loops.h"
#include "core/graph/phases.h"
#include "core/present/graphs/naming.h"
#include "tests/core/graph/graphs.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string xml_node(std::string_view id, int idx, std::string_view name, std::string_view type,
                     std::string_view more = {}) {
  return fmt::format(
      "<node id='{}'>\n<properties>\n<p name='name'>\n{}</p>\n<p name='idx'>\n{}</p>\n<p "
      "name='type'>\n{}</p>\n{}</properties>\n</node>\n",
      id, name, idx, type, more);
}

std::string xml_graph(std::string_view name, const std::string& nodes, std::string_view edges) {
  return fmt::format("<graph name='{}'>\n<nodes>\n{}</nodes>\n<edges>\n{}</edges>\n</graph>\n", name, nodes, edges);
}

// Node 50 is folded away, and matching makes a new node from node 30.
std::string three_phases() {
  const std::string ideal = xml_node("10", 1, "Parm", "int:") + xml_node("30", 3, "AddI", "int:");
  return "<graphDocument>\n<group>\n<properties>\n<p name='name'>\nstatic jint a.Demo.&lt;init&gt;(jint)</p>\n<p "
         "name='compilationId'>\n7</p>\n</properties>\n"
         "<method name='static jint a.Demo.f(jint)'>\n<bytecodes>\n<![CDATA[\n 0 ldc \"</group><graph "
         "name='no'></graph>\"\n]]>\n</bytecodes>\n</method>\n" +
         xml_graph("After Parsing", ideal + xml_node("50", 5, "SubI", "int:"),
                   "<edge from='50' to='30' index='1'/>\n") +
         xml_graph("Before matching", ideal, "<edge from='10' to='30' index='1'/>\n") +
         xml_graph("After matching",
                   xml_node("10", 9, "MachProj", "int:") +
                       xml_node("77", 1, "addI_rReg", "int:", "<p name='old_node_idx'>\n3</p>\n"),
                   "<edge from='10' to='77' index='1'/>\n") +
         "</group>\n</graphDocument>\n";
}

TEST(GraphXml, ListsPhasesWhateverTheBytecodesHoldAndHoweverItIsChunked) {
  for (const std::size_t chunk_bytes : {16U, 100U, 1U << 20U}) {
    const auto recording = load_text(three_phases(), {.chunk_bytes = chunk_bytes});
    const nlohmann::json list = list_json(*recording, "graphs");
    ASSERT_EQ(list.size(), 3U);
    EXPECT_EQ(
        list[1],
        nlohmann::json::parse(
            R"json({"compile_id": 7, "method": "static jint a.Demo.<init>(jint)", "osr": false, "copy": 1, "index": 1, "phase": "Before matching", "nodes": 2})json"));
    EXPECT_TRUE(recording->complete);
  }
}

TEST(GraphXml, AnyCutKeepsTheFinishedGraphs) {
  const std::string whole = three_phases();
  for (std::size_t length = 16; length < whole.size() - 2; length += 7) {
    const std::string cut = whole.substr(0, length);
    const auto recording = load_text(cut);
    EXPECT_FALSE(recording->complete);
    std::size_t finished = 0;
    for (std::size_t at = cut.find("\n</graph>"); at != std::string::npos; at = cut.find("\n</graph>", at + 1))
      ++finished;
    ASSERT_EQ(recording->graphs->graphs.size(), finished) << length;
    if (finished > 0) {
      EXPECT_GE(graph_at(*recording, finished - 1)->nodes.size(), 2U);
    }
  }
}

TEST(GraphXml, AnOldVmHasAddressesForIdsAndNoCategory) {
  const auto graph =
      graph_of("<graphDocument>" +
               xml_graph("G",
                         xml_node("140737488355328", 4, "StoreI", "memory") +
                             xml_node("140737488355400", 5, "If", "tuple:") + xml_node("x", 6, "Lock", "tuple:"),
                         "<edge from='140737488355328' to='x' index='2'/><edge from='gone' to='x' index='3'/>") +
               "</graphDocument>");
  EXPECT_EQ(node_numbered(*graph, 4).category, Category::Memory);
  EXPECT_EQ(node_numbered(*graph, 5).category, Category::Control);
  EXPECT_EQ(node_numbered(*graph, 6).category, Category::Mixed);
  EXPECT_THAT(answer_to(*graph, "6->dump_bfs(1, 0, 0)"), ElementsAre(4, 6));
}

TEST(GraphXml, ADamagedGraphFailsAloneAndDeepNestingIsRefused) {
  const auto recording = load_text(replace_all(three_phases(), "<edge from='50'", "<edge from=<'50'"));
  EXPECT_THAT(recording->graphs->open(GraphId(0)).error().message, HasSubstr("damaged"));
  EXPECT_TRUE(recording->graphs->open(GraphId(1)));
  std::string deep = "<graphDocument>";
  for (int level = 0; level < 500; ++level) deep += "<group>\n";
  EXPECT_THAT([&] { load_text(deep); }, testing::ThrowsMessage<std::exception>(HasSubstr("limit")));
}

TEST(GraphXml, ARewrittenFileGivesAnErrorAndNoOtherGraph) {
  const ScratchFolder folder;
  const auto recording = load_files({folder.write("g.xml", three_phases())});
  folder.write("g.xml", replace_all(three_phases(), "AddI", "MulI"));
  EXPECT_FALSE(recording->graphs->open(GraphId(0)));
}

TEST(GraphXml, BelongsToTheCompilationOfALogWithTheSameIdAndMethod) {
  for (const auto& [method, linked] : {std::pair("a.Demo::<init>", true), {"a.Other::run", false}}) {
    Progress progress;
    const std::string log = fmt::format("     51    7       4       {} (9 bytes)\n", method);
    const auto recording = must(load({.texts = {{"log", log}, {"graphs", three_phases()}}}, progress));
    EXPECT_EQ(contains(card_text(*recording, CompilationId(0)), "3 phases"), linked);
  }
}

TEST(Phases, FollowANodeAcrossMatchingAndTellWhatChanged) {
  const auto recording = load_text(three_phases());
  const GraphIndex& index = *recording->graphs;
  const graph::Difference folded = must(graph::compare_phases(index, GraphId(0), GraphId(1)));
  ASSERT_EQ(folded.changes.size(), 2U);
  EXPECT_EQ(folded.before->nodes[folded.changes[0].before].name, "SubI");
  EXPECT_EQ(folded.changes[0].change, graph::Change::Removed);
  EXPECT_EQ(folded.changes[1].what, "input 1: 5 → 1");

  const auto matched = graph_at(*recording, 2);
  EXPECT_EQ(must(graph::counterparts(index, GraphId(2), GraphId(1)))[matched->find(1).index()], folded.after->find(3));
  Progress progress;
  std::vector<std::string> history;
  for (const graph::HistoryStep& step : must(graph::node_history(index, GraphId(2), matched->find(1), progress))) {
    history.push_back(fmt::format("{} {} {}", graph::change_name(step.change), step.number, step.what));
  }
  EXPECT_THAT(history, ElementsAre("added 3 ", "changed 3 input 1: 5 → 1", "changed 1 name AddI → addI_rReg"));
}

TEST(Phases, NumbersInTextMeanNothingAcrossMatching) {
  const auto recording =
      load_text("AFTER: BEFORE_MATCHING\n5 AddI === _ [[ ]]\nAFTER: MATCHING\n5 MachProj === _ [[ ]] #5\n");
  EXPECT_THAT(must(graph::counterparts(*recording->graphs, GraphId(0), GraphId(1))), ElementsAre(NodeId()));
}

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

TEST(GraphCard, ShowsEdgesFramesAndProperties) {
  const std::string card = card_text(*load_text(kCountedLoop), GraphPlace{GraphId(0), 33});
  for (const char* part : {"33 AddI", "21 Phi", "12 ConI 2", "34 CmpI", "Demo::next", "line 9", "bci\u00a012", "[19]"})
    EXPECT_THAT(card, HasSubstr(part));
}

TEST(TurboJson, HasTheLoopTheEffectChainAndTheSourceOfARealRun) {
  const ScratchFolder folder;
  const auto script =
      folder.write("sum.js",
                   "function square(x) { return x * x; }\nfunction sum(a) {\n  let s = 0;\n  for (let i = 0; i < "
                   "a.length; i++) s += square(a[i]);\n  return s;\n}\n"
                   "%PrepareFunctionForOptimization(square); %PrepareFunctionForOptimization(sum);\nsum([1, 2]); "
                   "sum([3]);\n%OptimizeFunctionOnNextCall(sum); sum([4]);\n");
  ASSERT_EQ(run_program({"env", "-C", folder.path(), "node", "--allow-natives-syntax", "--trace-turbo",
                         "--trace-turbo-filter=sum", script})
                .status,
            0);
  const auto recording = load_files({folder.path()});
  const auto graph = graph_at(*recording, 2);
  const std::vector<graph::Loop> loops = graph::find_loops(*graph);
  ASSERT_EQ(loops.size(), 1U);
  const NodeId effects =
      *std::ranges::find(loops[0].phis, "EffectPhi", [&](NodeId id) { return graph->nodes[id].name; });
  EXPECT_EQ(graph->nodes[effects].category, Category::Memory);
  EXPECT_GT(graph::phi_cycle(*graph, loops[0], effects).size(), 3U);
  // An effect edge beside a control edge must not hide it: only the loop's own edges run backwards.
  const graph::Diagram diagram = graph::node_diagram(*graph, GraphId(2), graph::filtered_nodes(*graph, {}));
  const graph::Layout layout = must(graph::lay_out(graph::sketch_of(diagram)));
  for (std::size_t edge = 0; edge < diagram.edges.size(); ++edge)
    EXPECT_EQ(layout.routes[edge].back, diagram.edges[edge].role.back);
  const GraphNode& multiply = graph->nodes[graph::find_nodes(*graph, "Multiply").at(0)];
  ASSERT_EQ(multiply.frames.size(), 2U);
  EXPECT_EQ(multiply.frames[0].method, "square");
  EXPECT_EQ(multiply.frames[1].line, 4U);
  EXPECT_EQ(present::location_of(*recording, GraphPlace{GraphId(2), multiply.number}).logged.line, 1U);
  EXPECT_FALSE(graph_at(*recording, recording->graphs->graphs.size() - 1)->blocks.empty());

  const GraphEntry& typer = recording->graphs->graphs[must(present::choose_graph(*recording, {.phase = "typer"}))];
  EXPECT_EQ(typer.phase, "V8.TFTyper");
  EXPECT_EQ(present::phase_title(typer), "Typer");
}

TEST(TurboJson, TurboshaftBlocksBecomeControlFlowEvenInACutFile) {
  const auto recording = load_text(R"({"function": {"sourceId": -1, "functionName": "f"}, "phases": [
{"name": "Build", "type": "turboshaft_graph", "data": {"nodes": [{"id": 0, "title": "Constant", "block_id": 0}, {"id": 1, "title": "Goto", "block_id": 0},
{"id": 2, "title": "Phi", "block_id": 1}, {"id": 3, "title": "Branch", "block_id": 1}, {"id": 4, "title": "WordBinop", "block_id": 2},
{"id": 5, "title": "Goto", "block_id": 2}, {"id": 6, "title": "Return", "block_id": 3}],
"edges": [{"source": 0, "target": 2}, {"source": 4, "target": 2}, {"source": 2, "target": 3}, {"source": 2, "target": 4}],
"blocks": [{"id": 0, "predecessors": []}, {"id": 1, "type": "LOOP", "predecessors": [0, 2]}, {"id": 2, "predecessors": [1]}, {"id": 3, "predecessors": [1]}]}},
{"name": "Properties", "type": "turboshaft_custom_data", "data_target": "operations", "data": [{"key": 4, "value": "[Add, \"}\"]"}]},
{"name": "Next", "type": "turboshaft_graph", "data": {"nod)");
  EXPECT_FALSE(recording->complete);
  ASSERT_EQ(recording->graphs->graphs.size(), 1U);
  const auto graph = graph_at(*recording);
  EXPECT_EQ(graph::node_label(node_numbered(*graph, 4)), "4 WordBinop Add");
  const graph::Loop loop = graph::find_loops(*graph).at(0);
  EXPECT_THAT(numbers_of(*graph, loop.body), ElementsAre(3, 5));
  EXPECT_THAT(numbers_of(*graph, graph::phi_cycle(*graph, loop, graph->find(2))), ElementsAre(2, 4));
}

}  // namespace
}  // namespace jitlens::test
