#pragma once

#include <vector>

#include "core/model/reader.h"

namespace jitlens::v8 {

/// The log that V8 writes.
std::vector<Reader> log_readers();

}  // namespace jitlens::v8
