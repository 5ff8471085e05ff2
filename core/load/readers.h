#pragma once

#include <vector>

#include "core/model/reader.h"

namespace jitlens {

/// Every input format, in the order in which they are tried and read.
const std::vector<Reader>& all_readers();

}  // namespace jitlens
