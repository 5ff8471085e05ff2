#include "core/record/library.h"

#include <array>
#include <fstream>
#include <set>

#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "core/record/files.h"
#include "core/record/system/preload.h"

namespace jitlens::record {
namespace {

using preload::Obstacle;
using preload::Setting;

std::string text_of(preload::State state) {
  return {static_cast<char>(state.room), static_cast<char>(state.phase)};
}

std::string settings_text(const LibrarySettings& settings) {
  std::string text;
  const auto add = [&](Setting kind, const std::string& value) { text += static_cast<char>(kind) + value + '\0'; };
  add(Setting::State, text_of(settings.state));
  if (settings.recorder != 0) add(Setting::Recorder, std::to_string(settings.recorder));
  if (settings.is_full) add(Setting::Full, "");
  add(Setting::Folder, settings.folder);
  for (const std::string& flag : settings.v8_flags) add(Setting::V8Flag, flag);
  for (const std::string& flag : settings.jvm_flags) add(Setting::JvmFlag, flag);
  if (settings.is_steady) add(Setting::Steady, "");
  if (settings.opens_sandboxed_logs) add(Setting::SandboxedLogs, "");
  return text;
}

constexpr std::array<std::pair<Obstacle, std::string_view>, 6> kObstacleNotes{{
    {Obstacle::NoAccess,
     "ran unrecorded, for want of access to the recording's folder. Record as the user that it runs as."},
    {Obstacle::Snapshot, "ran unrecorded, since a snapshot loads only under the V8 flags that it was built with."},
    {Obstacle::OwnFlags,
     "ran unrecorded, because of its own logging options, such as --cpu-prof, --trace-opt, --logfile or -XX:LogFile. "
     "Leave them out to record it."},
    {Obstacle::OldNode, "ran unrecorded, since it has no --log-ic. Use Node 16 or later."},
    {Obstacle::CannotLoad, "ran unrecorded, since it is built for another processor or C library than jitlens."},
    {Obstacle::LogNotOpened,
     "ran partly unrecorded: a thread could not open its log, as when no descriptor is left or the user has changed."},
}};

}  // namespace

Result<std::filesystem::path> install_library(const LibrarySettings& settings, const std::filesystem::path& place) {
  using std::filesystem::perms;
  std::filesystem::path library = place / preload::kLibraryFile;
  const std::filesystem::path obstacles = place / preload::kObstacleFolder;
  for (const auto& [path, bytes] : {std::pair(library, std::string(preload::library_bytes())),
                                    std::pair(place / preload::kAgentFile, std::string(preload::agent_bytes())),
                                    std::pair(place / preload::kSettingsFile, settings_text(settings))}) {
    if (!write_file(path, bytes)) return fail("{} cannot be written. Make room, or set TMPDIR.", path.string());
    std::error_code ignored;
    std::filesystem::permissions(path, perms::owner_read | perms::owner_write | perms::group_read | perms::others_read,
                                 ignored);
  }
  std::error_code error;
  std::filesystem::create_directory(obstacles, error);
  if (!error) std::filesystem::permissions(obstacles, perms::all & ~(perms::group_read | perms::others_read), error);
  if (error) return fail("{} cannot be created: {}.", obstacles.string(), error.message());
  return library;
}

void tell_state(const std::filesystem::path& place, preload::State state) {
  std::fstream(place / preload::kSettingsFile).seekp(preload::kStateOffset) << text_of(state);
}

bool has_reported(const std::filesystem::path& place, char letter, std::string_view process) {
  std::error_code none;
  return std::filesystem::is_symlink(place / preload::kObstacleFolder / fmt::format("{}{}", letter, process), none);
}

std::vector<std::string> retire_library(const std::filesystem::path& place) {
  std::error_code error;
  std::filesystem::remove(place / preload::kSettingsFile, error);
  std::vector<std::string> notes;
  for (const auto& [obstacle, note] : kObstacleNotes) {
    const Paths links = files_named(place / preload::kObstacleFolder, std::string(1, static_cast<char>(obstacle)), "");
    std::set<std::string> names;
    for (const std::filesystem::path& link : links)
      names.insert(printable(std::filesystem::read_symlink(link, error).native()));
    if (links.empty()) continue;
    notes.push_back(fmt::format("{} of {} {}", counted(links.size(), "process", "processes"),
                                listed({names.begin(), names.end()}), note));
  }
  std::filesystem::remove_all(place / preload::kObstacleFolder, error);
  return notes;
}

}  // namespace jitlens::record
