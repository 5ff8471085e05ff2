#pragma once

#include <vector>

#include "core/model/reader.h"

namespace jitlens::v8 {

/// Chrome's and Node's .cpuprofile.
std::vector<Reader> profile_readers();

}  // namespace jitlens::v8
