#pragma once

#include <vector>

#include "core/model/reader.h"

namespace jitlens::hotspot {

/// C2 graphs, as XML and as text.
std::vector<Reader> graph_readers();

}  // namespace jitlens::hotspot
