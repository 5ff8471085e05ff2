#pragma once

#include "core/base/result.h"
#include "core/model/recording.h"

namespace jitlens::analysis {

/// Drops the samples, pauses and deopts outside the range, before the Recording is analysed. What was compiled, and
/// what the sites have seen, stays: it explains the time inside. Fails if that leaves nothing to judge.
Result<> keep_only(Recording& recording, TimeRange range);

}  // namespace jitlens::analysis
