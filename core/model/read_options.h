#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/chunks.h"
#include "core/model/ids.h"

namespace jitlens {

/// Files that a log places under `from` are under `to` on this machine.
struct PathMapping {
  std::string from;
  std::string to;
};

struct ReadOptions {
  std::vector<PathMapping> path_map;
  std::vector<std::filesystem::path> class_path;
  std::vector<std::filesystem::path> source_path;
  std::optional<TimeRange> range;             ///< What happened outside it costs nothing.
  std::size_t chunk_bytes = io::kChunkBytes;  ///< Never changes the result.

  /// Where a path from a log is on this machine, by the longest mapping that fits whole path components.
  std::filesystem::path local_path(std::string_view logged) const;
};

}  // namespace jitlens
