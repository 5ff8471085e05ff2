#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/model/read_options.h"

namespace jitlens::record {

/// Copies the source maps of the V8 logs in `folder` into it, with the files that they rest on. Without them, the next
/// build would leave the recording with maps of other code.
Result<> keep_source_maps(const std::filesystem::path& folder, const ReadOptions& options);

}  // namespace jitlens::record
