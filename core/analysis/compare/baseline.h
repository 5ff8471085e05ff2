#pragma once

#include <filesystem>
#include <vector>

#include "core/analysis/compare/finding_match.h"
#include "core/base/result.h"

namespace jitlens::analysis {

/// Reads what `jitlens list findings --format json` printed.
Result<std::vector<FindingIdentity>> read_baseline(const std::filesystem::path& path);

/// Whether it rests on so few ticks that another run of the same program may not have listed it.
bool may_be_new_by_chance(const Recording& recording, const Finding& finding);

}  // namespace jitlens::analysis
