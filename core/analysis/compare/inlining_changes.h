#pragma once

#include <vector>

#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/counterparts.h"

namespace jitlens::analysis {

/// In no particular order.
std::vector<InliningChange> inlining_changes(const Recording& before, const Recording& after,
                                             const Counterparts& counterparts);

}  // namespace jitlens::analysis
