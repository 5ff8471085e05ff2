#pragma once

#include "core/model/recording.h"

namespace jitlens::analysis {

/// Completes a Recording that has been read: indexes its functions and makes its findings.
void analyse(Recording& recording);

}  // namespace jitlens::analysis
