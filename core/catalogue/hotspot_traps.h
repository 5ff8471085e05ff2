#pragma once

#include <string_view>

#include "core/catalogue/explanation.h"

// Each gives null for a term that it does not know.
namespace jitlens::catalogue {

/// Also by the longer names of builds with JVMCI, such as "bimorphic_or_optimized_type_check".
const Explanation* trap_reason(std::string_view reason);
const Explanation* trap_action(std::string_view action);

}  // namespace jitlens::catalogue
