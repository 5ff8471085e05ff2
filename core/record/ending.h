#pragma once

#include <filesystem>

#include "core/base/result.h"
#include "core/load/manifest.h"
#include "core/record/system/process.h"

// Keeping with a recording how its program ended.
namespace jitlens::record {

/// A command that exits with 0 has failed all the same if every process of one runtime did, as in `node app.js | tee`.
/// Call it before the logs in `folder` are sorted, and before the library is retired.
RunEnding ending_of_run(Ending command, const std::filesystem::path& folder,
                        const std::filesystem::path& library_folder);

/// Call it before the program starts: should this process be killed, the recording must not pass for a whole run.
Result<> mark_unfinished(const std::filesystem::path& folder);
/// Needs no room on the disk. If it fails all the same, the recording stays unfinished.
void mark_finished(const std::filesystem::path& folder, const Manifest& manifest);

}  // namespace jitlens::record
