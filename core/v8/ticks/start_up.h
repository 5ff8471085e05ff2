#pragma once

#include "core/model/recording.h"

namespace jitlens::v8 {

/// Marks each run's ticks from before it first had more than the runtime's own code on its stack. Logging makes the
/// runtime's start, and what `jitlens record` preloads, take as long as a short program. Needs the functions' owners.
void mark_start_up(Recording& recording);

}  // namespace jitlens::v8
