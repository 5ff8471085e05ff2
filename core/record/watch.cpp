#include "core/record/watch.h"

#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "core/record/files.h"
#include "core/record/hotspot.h"
#include "core/record/library.h"

namespace jitlens::record {

using preload::Phase;
using preload::Room;

preload::State first_state(const Request& request) {
  return {.phase = request.after > 0 ? Phase::Before : Phase::Inside};
}

std::uint64_t logged_bytes(const std::filesystem::path& folder) {
  Paths files = files_named(folder, "", "");
  std::ranges::copy(parts_of_jvm_logs(folder), std::back_inserter(files));
  std::uint64_t bytes = 0;
  for (const std::filesystem::path& file : files) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    bytes += error ? 0 : size;
  }
  return bytes;
}

std::string progress_text(std::chrono::duration<double> elapsed, std::uint64_t bytes) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(elapsed).count();
  const std::string time =
      seconds < 60 ? fmt::format("{} s", seconds) : fmt::format("{} min {} s", seconds / 60, seconds % 60);
  return fmt::format("Recording for {}, {} so far.", time, byte_size(bytes));
}

Watch::Watch(const Request& request, std::filesystem::path folder, std::filesystem::path library_folder)
    : request_(request), folder_(std::move(folder)), library_folder_(std::move(library_folder)) {}

void Watch::change_to(preload::State state) {
  if (std::exchange(state_, state) != state) tell_state(library_folder_, state);
}

void Watch::look(int steps) {
  bytes_ = logged_bytes(folder_);
  const std::uint64_t most = request_.max_bytes;
  preload::State next = state_;
  next.room = std::max(next.room, bytes_ <= most ? Room::All : bytes_ / 2 <= most ? Room::Samples : Room::Nothing);

  const double now = elapsed().count();
  const bool is_asked = steps > steps_taken_;
  if (is_asked) ++steps_taken_;
  if (state_.phase == Phase::Before && (is_asked || now >= request_.after)) {
    next.phase = Phase::Inside;
    opened_at_ = now;
  } else if (state_.phase == Phase::Inside && (is_asked || now >= opened_at_ + request_.length)) {
    next.phase = Phase::After;
  }
  change_to(next);
}

void Watch::close_window() {
  change_to({.room = state_.room, .phase = Phase::After});
}

}  // namespace jitlens::record
