#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/record/system/preload.h"

// jitlens's side of the library that every process of a recording loads: see system/preload.h. It lives outside the
// recording, which may then be private, run no programs, or go away.
namespace jitlens::record {

/// What the library does. A runtime without flags is left alone.
struct LibrarySettings {
  std::filesystem::path folder;  ///< As the flags name it.
  std::vector<std::string> v8_flags;
  std::vector<std::string> jvm_flags;
  preload::State state;
  int recorder = 0;  ///< The id of this process, if it attaches.
  bool is_steady = false;
  bool is_full = false;
  bool opens_sandboxed_logs = false;
};

/// Writes it into `place`, where every user must be able to load it, and returns its path.
Result<std::filesystem::path> install_library(const LibrarySettings& settings, const std::filesystem::path& place);
/// Processes that have loaded it see this at once.
void tell_state(const std::filesystem::path& place, preload::State state);
/// Whether the process with that id has made a link with the letter.
bool has_reported(const std::filesystem::path& place, char letter, std::string_view process);
/// From then on no process starts a log. Returns a note for each reason why some were not recorded.
std::vector<std::string> retire_library(const std::filesystem::path& place);

}  // namespace jitlens::record
