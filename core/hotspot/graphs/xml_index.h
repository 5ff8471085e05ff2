#pragma once

#include "core/model/reader.h"

namespace jitlens::hotspot {

bool is_graph_xml(std::string_view head);
/// Finds where each graph is, without parsing it.
Result<> index_graph_xml(std::span<Document> documents, ReadJob& job);

}  // namespace jitlens::hotspot
