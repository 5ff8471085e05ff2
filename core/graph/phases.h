#pragma once

#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/model/graph_index.h"

// The same nodes in different phases of one compilation.
namespace jitlens::graph {

/// For each node of one phase, the node that it is in another; none where it has no counterpart.
using Counterparts = std::vector<NodeId>;

/// Reads the phases in between only where a direct comparison cannot tell.
Result<Counterparts> counterparts(const GraphIndex& index, GraphId from, GraphId to);

enum class Change : std::uint8_t { Added, Removed, Changed };
std::string_view change_name(Change change);

struct NodeChange {
  Change change = Change::Changed;
  NodeId before;  ///< None if added.
  NodeId after;   ///< None if removed.
  std::string what;
};

struct Difference {
  GraphId before_id;
  GraphId after_id;
  std::shared_ptr<const Graph> before;
  std::shared_ptr<const Graph> after;
  Counterparts forward;  ///< By node of `before`.
  std::vector<NodeChange> changes;
};

Result<Difference> compare_phases(const GraphIndex& index, GraphId before, GraphId after);

struct HistoryStep {
  GraphId graph;
  Change change = Change::Changed;
  std::uint32_t number = 0;  ///< In that phase, or if removed, in the one before.
  std::string name;
  std::string what;
};

/// The phases in which a node appeared, changed or went. Reads all phases in which it exists.
Result<std::vector<HistoryStep>> node_history(const GraphIndex& index, GraphId graph, NodeId node, Progress& progress);

}  // namespace jitlens::graph
