#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/model/run_ending.h"

// What a folder made by `jitlens record` says about itself, and how it is laid out.
namespace jitlens {

/// Not hidden, since `zip run.zip *` and the artifact uploads of CI systems leave hidden files out.
inline constexpr std::string_view kManifestFile = "jitlens-recording.json";
/// Version 1 has no manifest. It is known by its folder .jitlens, and does not tell how the program ended.
inline constexpr int kRecordingVersion = 2;
/// Where the Java logs are if the command ran JavaScript too.
inline constexpr std::string_view kJavaSubfolder = "java";
/// Where the logs of build tools and test runners are, which are not read with the recording.
inline constexpr std::string_view kLaunchersSubfolder = "launchers";

struct Manifest {
  RunEnding ending;
  bool disk_was_full = false;
  bool passed_max_size = false;
  bool is_window = false;
};

std::string to_text(const Manifest& manifest);

/// Of the recording that the logs in `folder` belong to; none if they belong to none. One that is damaged or of a newer
/// version is an error, which calls the folder `shown_name`.
Result<std::optional<Manifest>> read_manifest(const std::filesystem::path& folder, std::string_view shown_name);

/// Whether `jitlens record` still writes to the folder, or was killed while it did.
bool is_being_recorded(const std::filesystem::path& folder);

/// As a shell would take it. Empty unless `jitlens record` made the folder.
std::string recorded_command(const std::filesystem::path& folder);

/// Whether `jitlens record` made this very folder, in any version.
bool is_recording_folder(const std::filesystem::path& folder);
/// Whether a path inside a recording, or inside an archive of one, is of a file that is looked up by its name.
bool is_kept_by_name(const std::filesystem::path& path);

}  // namespace jitlens
