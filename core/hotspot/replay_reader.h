#pragma once

#include "core/model/reader.h"

namespace jitlens::hotspot {

/// Replay and inline data files. Each `compile` record becomes a compilation whose calls were all inlined.
Reader replay_reader();

}  // namespace jitlens::hotspot
