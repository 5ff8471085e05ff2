#include "core/record/kept_sources.h"

#include <set>

#include "core/io/file.h"
#include "core/load/load.h"
#include "core/model/source_map.h"
#include "core/record/collect.h"
#include "core/record/files.h"
#include "core/sources/maps/kept_files.h"

namespace jitlens::record {

Result<> keep_source_maps(const std::filesystem::path& folder, const ReadOptions& options) {
  Progress progress;
  const auto recording = load({.paths = v8_logs_in(folder), .options = options}, progress);
  // Whoever opens the logs learns what is wrong with them.
  if (!recording) return {};
  std::set<std::string_view> names;
  for (const Script& script : (*recording)->scripts) {
    if (script.source_map) names.insert(script.source_map->files().begin(), script.source_map->files().end());
  }
  for (const std::string_view name : names) {
    const std::filesystem::path file = options.local_path(name);
    const std::filesystem::path copy = sources::kept_path(folder, name);
    const Result<std::string> bytes = io::read_file(file);
    if (!bytes) continue;
    std::error_code error;
    if (!write_file(copy, *bytes)) {
      // A part of a copy would hide the whole file.
      std::filesystem::remove_all(sources::kept_path(folder, {}), error);
      return fail("The source maps could not be copied into the recording, so it needs this build to stay as it is.");
    }
    // The times tell whether an original was edited after its map was made.
    std::filesystem::last_write_time(copy, std::filesystem::last_write_time(file, error), error);
  }
  return {};
}

}  // namespace jitlens::record
