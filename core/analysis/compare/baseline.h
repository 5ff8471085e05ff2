#pragma once

#include <filesystem>
#include <vector>

#include "core/analysis/compare/finding_match.h"
#include "core/base/result.h"

namespace jitlens::analysis {

/// Reads what `jitlens list findings --format json` printed.
Result<std::vector<FindingIdentity>> read_baseline(const std::filesystem::path& path);

}  // namespace jitlens::analysis
