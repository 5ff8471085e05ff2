#pragma once

#include <string>
#include <vector>

#include "core/graph/search.h"
#include "core/model/graph_index.h"
#include "tests/support/loading.h"

namespace jitlens::test {

/// Throws the message of an error.
template <typename Value>
Value must(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

inline std::shared_ptr<const Graph> graph_at(const Recording& recording, std::size_t index = 0) {
  return must(recording.graphs->open(GraphId(index)));
}

/// Its strings are its own, so it outlives the recording.
inline std::shared_ptr<const Graph> graph_of(std::string text) {
  return graph_at(*load_text(std::move(text)));
}

inline const GraphNode& node_numbered(const Graph& graph, std::uint32_t number) {
  if (!graph.find(number)) throw std::runtime_error("No node " + node_number_text(number));
  return graph.nodes[graph.find(number)];
}

inline std::vector<std::uint32_t> numbers_of(const Graph& graph, const std::vector<NodeId>& nodes) {
  std::vector<std::uint32_t> numbers;
  numbers.reserve(nodes.size());
  for (const NodeId id : nodes) numbers.push_back(graph.nodes[id].number);
  return numbers;
}

/// The numbers of the rows that a call of dump_bfs gives.
inline std::vector<std::uint32_t> answer_to(const Graph& graph, std::string_view call) {
  std::vector<std::uint32_t> numbers;
  for (const graph::QueryRow& row : must(graph::run_query(graph, must(graph::parse_call(call)))).rows) {
    numbers.push_back(graph.nodes[row.node].number);
  }
  return numbers;
}

/// `for (i = 0; i < n; i++) a[i] = i;` with a trap in its body.
inline constexpr const char* kCountedLoop = R"(AFTER: ITER_GVN2
   0  Root  === 0 31 41  [[ 0 3 11 12 ]]
   3  Start  === 3 0  [[ 3 5 7 10 ]]  #{0:control, 1:abIO, 2:memory}
   5  Parm  === 3  [[ 20 ]] Control !jvms: Demo::fill @ bci:-1 (line 3)
   7  Parm  === 3  [[ 22 ]] Memory  Memory: @BotPTR *+bot, idx=Bot;
  10  Parm  === 3  [[ 24 34 ]] Parm0: int
  11  ConI  === 0  [[ 21 ]]  #int:0
  12  ConI  === 0  [[ 33 ]]  #int:2
  20  CountedLoop  === 20 5 37  [[ 20 21 22 26 ]] inner stride: 2 main of N20 strip mined !jvms: Demo::fill @ bci:5 (line 4)
  21  Phi  === 20 11 33  [[ 24 32 33 ]]  #int:>=0 #tripcount
  22  Phi  === 20 7 32  [[ 32 ]]  #memory  Memory: @int[int:>=0], idx=5;
  24  CmpU  === _ 21 10  [[ 25 ]]
  25  Bool  === _ 24  [[ 26 ]] [lt]
  26  RangeCheck  === 20 25  [[ 27 28 ]] P=0.999999, C=-1.000000
  27  IfTrue  === 26  [[ 32 36 ]] #1
  28  IfFalse  === 26  [[ 29 ]] #0
  29  CallStaticJava  === 28 _ _ _ _ ( ) [[ 30 ]] # Static uncommon_trap(reason='range_check' action='make_not_entrant')
  30  Proj  === 29  [[ 31 ]] #0
  31  Halt  === 30  [[ 0 ]]
  32  StoreI  === 27 22 _ 21  [[ 22 41 ]]  @int[int:>=0], idx=5;  Memory: @int[int:>=0], idx=5;
  33  AddI  === _ 21 12  [[ 21 34 ]]  !orig=[19] !jvms: Demo::next @ bci:2 (line 9) Demo::fill @ bci:12 (line 4)
  34  CmpI  === _ 33 10  [[ 35 ]]
  35  Bool  === _ 34  [[ 36 ]] [lt]
  36  CountedLoopEnd  === 27 35  [[ 37 38 ]] [lt] P=0.9, C=100
  37  IfTrue  === 36  [[ 20 ]] #1
  38  IfFalse  === 36  [[ 41 ]] #0
  41  Return  === 38 _ 32  [[ 0 ]]
)";

}  // namespace jitlens::test
