#pragma once

#include <filesystem>

#include "core/base/result.h"

// Where this system keeps things.
namespace jitlens::record {

/// Whatever TMPDIR says, HotSpot's compiler threads write here.
extern const char* const kSystemTemporaryFolder;
extern const char* const kDiscardingFile;

/// The user's. Relative if there is none.
std::filesystem::path data_folder();
/// False on a file system that is mounted noexec.
bool can_hold_programs(const std::filesystem::path& folder);
/// A new folder that only this user can enter. Its path is `start` and a few random letters.
Result<std::filesystem::path> create_private_folder(const std::filesystem::path& start);

}  // namespace jitlens::record
