#pragma once

#include "core/model/recording.h"

namespace jitlens::v8 {

/// Once the source maps are attached: gives everything its original position, and functions their owner and the
/// name that they had before minifying.
void resolve_originals(Recording& recording);

}  // namespace jitlens::v8
