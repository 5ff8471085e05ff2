#pragma once

#include <filesystem>

#include "core/base/result.h"

// Where this system keeps things.
namespace jitlens::record {

/// Whatever TMPDIR says, HotSpot's compiler threads write here.
inline constexpr const char* kSystemTemporaryFolder = "/tmp";
inline constexpr const char* kDiscardingFile = "/dev/null";

/// The user's. Relative if there is none.
std::filesystem::path data_folder();
/// False on a file system that is mounted noexec.
bool can_hold_programs(const std::filesystem::path& folder);
/// A new folder in `parent` that only this user can enter.
Result<std::filesystem::path> create_private_folder(const std::filesystem::path& parent);

}  // namespace jitlens::record
