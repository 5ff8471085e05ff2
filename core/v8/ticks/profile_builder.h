#pragma once

#include "core/v8/ticks/tick_reader.h"

namespace jitlens::v8 {

/// Adds a run's ticks to the Recording's profile: with inlined frames, source positions, the callers that builtins
/// hide, and the site that each tick worked for.
void add_to_profile(const RawProfile& raw, RunId run, CodeTable& codes, const SiteTable& sites, Recording& recording);

}  // namespace jitlens::v8
