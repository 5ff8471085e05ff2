#pragma once

#include "core/model/reader.h"

namespace jitlens::hotspot {

bool has_node_lines(std::string_view head);
/// Finds where each graph is. Dumps that do not contradict each other make one graph.
Result<> index_graph_text(std::span<Document> documents, ReadJob& job);

}  // namespace jitlens::hotspot
