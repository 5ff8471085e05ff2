#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/base/progress.h"
#include "core/io/contents.h"

namespace jitlens::io {

/// Small enough to stay in a core's cache between being read and being parsed.
inline constexpr std::size_t kChunkBytes = std::size_t{256} * 1024;

/// Whole lines. Only the last chunk of a file can lack its final line feed.
struct Chunk {
  std::string_view text;
  std::uint64_t offset = 0;  ///< Of `text` in the contents.
  std::size_t slot = 0;  ///< Below chunk_slots(), and held by no other chunk in flight: index scratch space with it.
};

std::size_t chunk_slots();

/// Reads `contents` on all cores. `scan` runs on many chunks at once; `merge` then gets each in file order, one at a
/// time, and returns false to stop. A chunk's text is valid until its `merge` returns. `progress` advances in bytes.
Result<> for_each_chunk(const Contents& contents, Progress& progress, const std::function<void(const Chunk&)>& scan,
                        const std::function<bool(const Chunk&)>& merge, std::size_t chunk_bytes = kChunkBytes);

struct Line {
  std::string_view text;     ///< Without its line feed.
  std::uint64_t number = 0;  ///< From 1.
  std::uint64_t offset = 0;
};

/// Visits each line in order. Its text is valid during the call only.
Result<> for_each_line(const Contents& contents, Progress& progress, const std::function<void(const Line&)>& visit);

}  // namespace jitlens::io
