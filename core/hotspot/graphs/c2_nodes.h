#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/model/graph.h"

// What C2's nodes mean, for the readers of both XML and text.
namespace jitlens::hotspot {

/// From XML's `category`, or where an old VM gives none, from `type`. None for a tuple, which goes by its name.
std::optional<Category> stated_category(std::string_view category, std::string_view type);

/// From "String::length @ bci:9 (line 1487) Work::main @ bci:1".
std::vector<NodeFrame> parse_frames(std::string_view jvms);

/// For a graph that has its nodes and inputs: fills in roles, hints, the stage, and the categories of nodes and edges.
/// `stated` is by node, and may be shorter; the other categories are inferred from names and details.
void classify_nodes(Graph& graph, const std::vector<std::optional<Category>>& stated);

}  // namespace jitlens::hotspot
