#include "platform/linux/preload/jvm_log.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "platform/linux/preload/bytes.h"
#include "platform/linux/preload/locked.h"
#include "platform/linux/preload/recording.h"

namespace jitlens::preload {
namespace {

struct JvmLog {
  enum class Stage : std::uint8_t { Writing, Dropping, Closing };

  std::FILE* file = nullptr;
  Stage stage = Stage::Writing;
  Bytes line;
};

constinit std::array<JvmLog, 1024> jvm_logs;
constinit std::atomic<bool> has_jvm_logs = false;
pthread_mutex_t jvm_mutex = PTHREAD_MUTEX_INITIALIZER;

JvmLog* jvm_log_of(std::FILE* file) {
  auto* const log = std::ranges::find(jvm_logs, file, &JvmLog::file);
  return log != jvm_logs.end() ? log : nullptr;
}

void end_line(JvmLog& log) {
  const std::string_view line = log.line.view();
  const bool starts_element =
      line.starts_with("<task ") || line.starts_with("<task_queued ") || line.starts_with("<uncommon_trap thread=");
  if (log.stage == JvmLog::Stage::Writing && starts_element) log.stage = JvmLog::Stage::Dropping;
  // On its way out, the JVM adds the threads' parts after this.
  if (line.starts_with("</tty>")) log.stage = JvmLog::Stage::Closing;
  if (log.stage != JvmLog::Stage::Dropping) {
    ::flockfile(log.file);
    ::fwrite_unlocked(line.data(), 1, line.size(), log.file);
    ::funlockfile(log.file);
  }
  log.line.clear();
}

}  // namespace

void watch_jvm_log(std::FILE* file) {
  with_lock(jvm_mutex, [&] {
    JvmLog* const log = jvm_log_of(nullptr);
    if (log == nullptr) return;
    log->file = file;
    log->stage = JvmLog::Stage::Writing;
    log->line.clear();
    has_jvm_logs = true;
  });
}

void forget_jvm_log(std::FILE* file) {
  if (!has_jvm_logs) return;
  with_lock(jvm_mutex, [&] {
    if (JvmLog* const log = jvm_log_of(file)) log->file = nullptr;
  });
}

bool takes_jvm_text(std::FILE* file, std::string_view text) {
  if (!has_jvm_logs.load(std::memory_order_relaxed) || file == nullptr || current_state().takes_details()) return false;
  bool is_taken = false;
  with_lock(jvm_mutex, [&] {
    JvmLog* const log = jvm_log_of(file);
    is_taken = log != nullptr && log->stage != JvmLog::Stage::Closing;
    if (!is_taken) return;
    log->line.add(text);
    if (text.ends_with('\n')) end_line(*log);
  });
  return is_taken;
}

}  // namespace jitlens::preload
