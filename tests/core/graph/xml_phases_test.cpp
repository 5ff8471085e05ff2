#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/graph/phases.h"
#include "core/present/graphs/naming.h"
#include "tests/core/graph/graphs.h"
#include "tests/support/paths.h"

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

}  // namespace
}  // namespace jitlens::test
