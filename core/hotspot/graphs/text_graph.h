#pragma once

#include "core/base/result.h"
#include "core/io/contents.h"
#include "core/model/graph.h"

namespace jitlens::hotspot {

/// Reads the node lines in `text`, and passes over all others.
Result<Graph> read_text_graph(const io::Contents& text);

/// Gives a graph from XML the precedence marks and the order of outputs from `printed`, if that is the same graph.
bool adopt_printed_edges(const Graph& printed, Graph& graph);

}  // namespace jitlens::hotspot
