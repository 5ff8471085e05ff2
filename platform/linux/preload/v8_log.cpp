#include "platform/linux/preload/v8_log.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <ctime>
#include <utility>

#include "platform/linux/preload/locked.h"
#include "platform/linux/preload/recording.h"
#include "platform/linux/preload/thinning.h"
#include "platform/linux/preload/v8_switch.h"

namespace jitlens::preload {
namespace {

struct Log {
  std::atomic<std::FILE*> file = nullptr;
  Bytes record;  ///< V8 lets one thread at a time write a record. The rest is guarded by `mutex`.
  Bytes unwritten;
  std::int64_t last_written = 0;
  bool tells_of_pause = false;
  State state;
};

/// V8 writes the logs of any more isolates itself.
constinit std::array<Log, 256> logs;
constinit std::atomic<std::size_t> logs_used = 0;
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
constinit Thinning thinning;
bool is_thinned = false;
bool is_exiting = false;
pid_t writing_process = 0;

Log* log_of(std::FILE* file) {
  for (std::size_t index = 0; file != nullptr && index < logs_used.load(std::memory_order_relaxed); ++index) {
    if (logs[index].file.load(std::memory_order_relaxed) == file) return &logs[index];
  }
  return nullptr;
}

bool is_open(const Log& log) {
  return log.file != nullptr;
}

std::int64_t microseconds() {
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return now.tv_sec * 1'000'000 + now.tv_nsec / 1000;
}

void write_out(Log& log) {
  for (std::string_view rest = log.unwritten.view(); !rest.empty();) {
    const ssize_t written = ::write(::fileno(log.file), rest.data(), rest.size());
    if (written <= 0 && errno != EINTR) break;
    rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  log.unwritten.clear();
}

void follow_state(Log& log) {
  const State state = current_state();
  const State before = std::exchange(log.state, state);
  if (state == before || before.is_over()) return;
  if (state.room != before.room) log.unwritten.add(state.room == Room::Samples ? kSamplesOnlyRecord : kStoppedRecord);
  if (before.phase == Phase::Before) thinning.note_window_start();
  if (!state.takes_details()) {
    for (V8Switch* const dear : {&cache_logging, &map_logging, &map_describing}) dear->set(false);
    source_logging.set(!state.is_over());
  }
  write_out(log);
}

void pass_record(Log& log, std::int64_t now) {
  const std::string_view record = log.record.view();
  const std::string_view kind(record.data(), std::min(record.find(','), record.size()));
  if (log.state.is_over() || (kind == "tick" && !log.state.takes_samples())) return;
  if (!log.state.takes_details()) {
    if (!kind.ends_with("IC") && !kind.starts_with("map") && kind != "feedback-vector") log.unwritten.add(record);
    return;
  }
  if (!is_thinned) return log.unwritten.add(record);
  const bool is_paused = thinning.are_caches_paused() || thinning.are_shapes_paused();
  if (std::exchange(log.tells_of_pause, is_paused) != is_paused)
    log.unwritten.add(is_paused ? kPausedRecord : kResumedRecord);
  thinning.pass(record, now, log.unwritten);
}

void end_record(Log& log) {
  constexpr std::size_t kMostUnwritten = 256'000;
  constexpr std::int64_t kLongestWait = 20'000;
  const std::int64_t now = microseconds();
  // V8 flushes once more when it closes the log.
  const bool is_last = log.record.view().empty() || is_exiting;
  follow_state(log);
  pass_record(log, now);
  log.record.clear();
  if (!is_last && log.unwritten.view().size() < kMostUnwritten && now - log.last_written < kLongestWait) return;
  log.last_written = now;
  write_out(log);
}

/// `process.exit` leaves the logs open. A child of fork has a copy of what its parent is going to write.
__attribute__((destructor)) void write_all_out() {
  if (logs_used == 0 || ::getpid() != writing_process) return;
  with_lock(mutex, [] {
    is_exiting = true;
    for (Log& log : logs) write_out(log);
  });
}

}  // namespace

void take_over_v8_log(std::FILE* file) {
  with_lock(mutex, [&] {
    auto* const log = std::ranges::find_if_not(logs, is_open);
    if (log == logs.end()) return;
    writing_process = ::getpid();
    is_thinned = setting(Setting::Full) == nullptr;
    log->tells_of_pause = false;
    log->state = {};
    log->record.clear();
    log->file = file;
    logs_used = std::max(logs_used.load(), static_cast<std::size_t>(log - logs.begin()) + 1);
    thinning.set_isolate_count(static_cast<std::size_t>(std::ranges::count_if(logs, is_open)));
  });
}

bool add_to_v8_log(std::FILE* file, std::string_view text) {
  constexpr std::size_t kLongestStart = 64;
  Log* const log = log_of(file);
  if (log == nullptr) return false;
  log->record.add(text);
  const std::string_view start = log->record.view();
  if (start.size() <= kLongestStart && text == "," && is_thinned && start.starts_with("map-details,") &&
      std::ranges::count(start, ',') == 3) {
    with_lock(mutex, [&] {
      if (log->state.takes_details()) thinning.decide_on_text(start);
    });
  }
  return true;
}

bool end_v8_record(std::FILE* file) {
  Log* const log = log_of(file);
  if (log != nullptr) with_lock(mutex, [&] { end_record(*log); });
  return log != nullptr;
}

bool finish_v8_log(std::FILE* file) {
  Log* const log = log_of(file);
  if (log == nullptr) return false;
  with_lock(mutex, [&] {
    write_out(*log);
    log->file = nullptr;
    thinning.set_isolate_count(static_cast<std::size_t>(std::ranges::count_if(logs, is_open)));
  });
  return true;
}

// Without ticks, an idle program writes no record that would take the last ones to the disk.
bool wants_v8_tick() {
  if (logs_used == 0 || current_state().takes_samples()) return true;
  with_lock(mutex, [] {
    for (Log& log : logs) {
      if (!is_open(log)) continue;
      follow_state(log);
      write_out(log);
    }
  });
  return false;
}

}  // namespace jitlens::preload
