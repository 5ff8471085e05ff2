#pragma once

#include <vector>

#include "core/model/reader.h"

namespace jitlens::hotspot {

/// Compilation logs, as XML and as text, and replay files.
std::vector<Reader> log_readers();

/// After all HotSpot readers: finds classes and sources, and gives bytecode indices their lines.
void finish_reading(ReadJob& job);

}  // namespace jitlens::hotspot
