#pragma once

#include <vector>

#include "core/model/recording.h"

namespace jitlens::analysis {

/// In any order. Needs index_functions to have run.
std::vector<Finding> hotspot_findings(const Recording& recording);

}  // namespace jitlens::analysis
