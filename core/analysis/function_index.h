#pragma once

#include "core/model/recording.h"

namespace jitlens::analysis {

/// Gives each function its compilations, sites, deopts, tier and worst site.
void index_functions(Recording& recording);

}  // namespace jitlens::analysis
