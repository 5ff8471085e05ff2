#pragma once

#include <vector>

#include "core/model/reader.h"

namespace jitlens::hotspot {

/// PrintOptoAssembly and PrintAssembly.
std::vector<Reader> listing_readers();

}  // namespace jitlens::hotspot
