#pragma once

#include <filesystem>
#include <string_view>

#include "core/base/result.h"

// The folders that a recording needs.
namespace jitlens::record {

/// In the user's data folder.
std::filesystem::path recordings_folder();
/// A new folder in it, named by the date and the program.
Result<std::filesystem::path> create_dated_folder(std::string_view program);

/// The latest dated folder that was recorded before `recording`, with the same command in the same place. Empty if
/// there is none.
std::filesystem::path previous_recording(const std::filesystem::path& recording);

/// Creates `folder`, or takes it if it is empty, and puts the launch folder in it. Returns its whole path.
Result<std::filesystem::path> claim_folder(const std::filesystem::path& folder);

enum class Executable : bool { No, Yes };
/// Creates the folders that lead to it too.
Result<> write_file(const std::filesystem::path& path, std::string_view text, Executable executable = Executable::No);

/// A private folder in TMPDIR, made when it is first asked for and removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  Result<std::filesystem::path> path();

 private:
  std::filesystem::path path_;
};

/// A path to `folder` that can stand in a runtime's flags and in PATH: its own, or else a link in `temporary`.
Result<std::filesystem::path> flag_safe_path(const std::filesystem::path& folder, TemporaryFolder& temporary);

/// Where the Node process with that number, counted from 1, writes its machine code and graphs.
std::filesystem::path trace_folder(const std::filesystem::path& recording, std::size_t process);
/// Creates the first of those that no other process has.
Result<std::filesystem::path> claim_trace_folder(const std::filesystem::path& recording);

}  // namespace jitlens::record
