#pragma once

#include <vector>

#include "core/model/recording.h"
#include "core/present/data/table.h"
#include "core/present/scope.h"

namespace jitlens::present {

/// The costliest first. With a range of time, those whose evidence lies in it.
std::vector<FindingId> findings_in(const Recording& recording, const Scope& scope);
Table findings_table(const Recording& recording, const Scope& scope);
Tone tone_of(Severity severity);
/// Why the order cannot be trusted, or why there is nothing to order. Empty if all is well.
std::string ranking_caveat(const Recording& recording);

/// Whether it is a V8 log without the inline caches that most findings are drawn from.
bool lacks_caches(const Recording& recording);

}  // namespace jitlens::present
