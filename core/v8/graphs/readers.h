#pragma once

#include <vector>

#include "core/model/reader.h"

namespace jitlens::v8 {

/// TurboFan and Turboshaft graphs.
std::vector<Reader> graph_readers();

}  // namespace jitlens::v8
