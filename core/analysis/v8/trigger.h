#pragma once

#include <optional>
#include <vector>

#include "core/model/recording.h"

namespace jitlens::analysis {

/// V8 does not log who changed what the code depended on, but that change makes a map or a cache miss at the same
/// moment. This is the place where one does so for most of the deopts, if there is such a place.
std::optional<Origin> trigger_of(const Recording& recording, const std::vector<DeoptId>& deopts);

}  // namespace jitlens::analysis
