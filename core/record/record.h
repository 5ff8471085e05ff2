#pragma once

#include <filesystem>

#include "core/record/collect.h"
#include "core/record/process.h"
#include "core/record/request.h"

namespace jitlens::record {

struct Recorded {
  std::filesystem::path folder;  ///< Empty if no runtime wrote a log.
  Collected collected;
  Ending ending;
};

/// Runs the command here, on this process's streams, until it ends. `folder` must be new or empty; without one, the
/// logs go into a dated folder. A recording without logs leaves nothing behind.
Result<Recorded> record(const Request& request, const std::filesystem::path& folder = {});

}  // namespace jitlens::record
