#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>

#include "core/model/read_options.h"
#include "core/model/recording.h"
#include "core/record/files.h"
#include "core/record/request.h"
#include "core/record/system/process.h"

// Runs a command with its JIT logs turned on, and leaves a folder that opens as one recording. In the order of the
// work:
//
//   request.h  what the user asked for, and how that is stored with the recording
//   folder.h   claims a private folder for the logs
//   launch.h   sets the command up, with the library of library.h, which brings the flags into each process
//   system/    starts the command and waits for all that it starts; platform/ implements it
//   watch.h    meanwhile opens and closes the window of time, and bounds the size
//   ending.h   notes how the command ended
//
// v8.h and hotspot.h hold what differs between the runtimes: the flags, putting the logs in order afterwards, and the
// files to keep with them. attach.h makes such a folder of a process that is running already.
namespace jitlens::record {

struct Recorded {
  std::filesystem::path folder;  ///< Empty if it was removed for want of logs.
  std::size_t logs = 0;          ///< In the folder itself: one for each isolate or JVM.
  Notes notes;
  Ending ending;
  bool runs_on = false;         ///< The window of time has closed, and the program has not ended.
  bool is_outlived = false;     ///< By a process that the program started, and that may go on writing to the folder.
  bool has_unrecorded = false;  ///< Processes, of which the notes tell.
  bool disk_is_full = false;    ///< Runtimes say nothing when they cannot write their logs.
};

struct Listener {
  /// Ten times a second while the recording grows.
  std::function<void(std::chrono::duration<double> elapsed, std::uint64_t bytes)> on_progress;
  /// Once, when the logs have been put away: at the end of the window of time, or else at that of the program.
  std::function<void(Recorded&)> on_recorded;
};

/// Runs the command here, on this process's streams, until it ends. `folder` must be new or empty; without one, the
/// logs go into a dated folder. A recording without logs leaves nothing behind.
Result<Recorded> record(const Request& request, const std::filesystem::path& folder, const Listener& listener);

/// Copies into `folder` the files that its logs rest on, since the next build overwrites them.
Result<> keep_program_files(const std::filesystem::path& folder, const ReadOptions& options);

/// What to tell someone who asks for machine code that the recording does not have.
std::string how_to_get_machine_code(const Recording& recording);

}  // namespace jitlens::record
