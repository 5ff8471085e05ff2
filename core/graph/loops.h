#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/graph.h"

namespace jitlens::graph {

struct Loop {
  NodeId head;
  std::uint32_t depth = 0;      ///< 0 for an outermost loop.
  std::vector<NodeId> latches;  ///< Where its back edges come from. None if the input lacks a part of the cycle.
  std::vector<NodeId> phis;
  /// The control nodes on all paths from the head to a back edge, inner loops included, in the order in which they run.
  std::vector<NodeId> body;
  std::string kind;  ///< "counted, main, strip-mined"
  std::optional<std::int64_t> stride;
};

/// From the cycles in the control flow, so also before the compiler knows them. Each is followed by those inside it.
std::vector<Loop> find_loops(const Graph& graph);

/// Where its statement is: the first line of its nodes, leaving out what was inlined into it. Empty if none has any.
NodeFrame loop_frame(const Graph& graph, const Loop& loop);

/// The nodes through which one of the loop's phis gets its next value from itself, starting with it.
std::vector<NodeId> phi_cycle(const Graph& graph, const Loop& loop, NodeId phi);

/// The node of the control flow from which `phi` takes that input. None if there is no such predecessor.
NodeId predecessor_for(const Graph& graph, const GraphNode& phi, const NodeInput& input);

}  // namespace jitlens::graph
