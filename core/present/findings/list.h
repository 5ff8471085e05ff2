#pragma once

#include <vector>

#include "core/display/table.h"
#include "core/model/recording.h"
#include "core/present/scope.h"

namespace jitlens::present {

/// The costliest first. With a range of time, those that cost something then.
std::vector<FindingId> findings_in(const Recording& recording, const Scope& scope);
/// What each finding costs within the scope's range of time.
IdVector<FindingId, Heat> costs_in(const Recording& recording, const Scope& scope);
Table findings_table(const Recording& recording, const Scope& scope);
Tone tone_of(Severity severity);

}  // namespace jitlens::present
