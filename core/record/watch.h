#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

#include "core/record/request.h"
#include "core/record/system/preload.h"

namespace jitlens::record {

preload::State first_state(const Request& request);
/// Of the logs and samples in the folder, and of the parts that running JVMs still hold elsewhere.
std::uint64_t logged_bytes(const std::filesystem::path& folder);
/// "Recording for 1 min 5 s, 12.3 MB so far."
std::string progress_text(std::chrono::duration<double> elapsed, std::uint64_t bytes);

/// Looks after a recording while it grows: opens and closes its window of time, and bounds its size.
class Watch {
 public:
  /// `library_folder` has the settings by which the processes learn of a change.
  Watch(const Request& request, std::filesystem::path folder, std::filesystem::path library_folder);

  /// Call it ten times a second. `steps` is how often the user has asked so far for the window to open or to close.
  void look(int steps);
  /// Counts the open window from now, for when sampling took a while to start.
  void restart_window() { opened_at_ = elapsed().count(); }
  void close_window();

  preload::State state() const { return state_; }
  std::chrono::duration<double> elapsed() const { return std::chrono::steady_clock::now() - start_; }
  std::uint64_t bytes() const { return bytes_; }

 private:
  void change_to(preload::State state);

  const Request& request_;
  std::filesystem::path folder_;
  std::filesystem::path library_folder_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  preload::State state_ = first_state(request_);
  double opened_at_ = 0;
  int steps_taken_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace jitlens::record
