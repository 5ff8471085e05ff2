#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/graph/query.h"

namespace jitlens::graph {

struct QueryRow {
  NodeId node;
  std::uint32_t distance = 0;
  std::optional<std::uint32_t> all_paths_distance;
};

struct Answer {
  Query query;
  std::vector<QueryRow> rows;  ///< In the order in which the VM prints them. None if the target was not reached.
  /// How many placeholders the search would have had to look into.
  std::size_t unknown_nodes = 0;
  bool lacks_target = false;
};

/// Answers as Node::dump_bfs does. Fails if the start is not in the graph, or the target not in a whole graph.
Result<Answer> run_query(const Graph& graph, const Query& query);

/// By number, by `property=text`, or by a part of the name, detail, type or any property, in any case. Best hits first.
std::vector<NodeId> find_nodes(const Graph& graph, std::string_view text);

}  // namespace jitlens::graph
