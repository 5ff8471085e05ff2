// Opens the files that a runtime writes for the recording. V8 aborts and HotSpot prints a warning if that fails, as it
// does once the program has no descriptor left or has changed its user, or the folder is gone. So here it never fails.
#include "platform/linux/preload/files.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "core/base/text.h"
#include "platform/linux/preload/hook.h"
#include "platform/linux/preload/jvm_log.h"
#include "platform/linux/preload/recording.h"
#include "platform/linux/preload/sandbox.h"
#include "platform/linux/preload/v8_log.h"

namespace jitlens::preload {
namespace {

constexpr std::string_view kJvmLogName = "/hotspot-pid";

using Open = std::FILE*(const char*, const char*);
using OpenDescriptor = int(const char*, int, ...);
constinit Original<Open> original_fopen("fopen");
constinit Original<Open> original_fopen64("fopen64");
constinit Original<OpenDescriptor> original_open("open");
constinit Original<OpenDescriptor> original_open64("open64");
constinit Original<int(std::FILE*)> original_fclose("fclose");

/// V8 takes only a regular file, so this is one that is open for reading: what is written to it goes nowhere.
std::atomic<std::FILE*> sink = nullptr;

__attribute__((constructor)) void prepare_for_files() {
  original_fopen.find();
  original_fopen64.find();
  original_open.find();
  original_open64.find();
  original_fclose.find();
}

/// The parts of RECORDING/.jitlens/traces/KIND-REST. Each points into that text.
struct SharedPath {
  const char* recording = nullptr;
  const char* shared_folder = nullptr;
  const char* kind = nullptr;
  const char* rest = nullptr;  ///< Null for any other path.

  explicit SharedPath(const char* path) : recording(path), shared_folder(std::strstr(path, kSharedFolder)) {
    if (shared_folder == nullptr) return;
    kind = shared_folder + std::strlen(kSharedFolder);
    rest = std::strchr(kind, '-');
  }
};

/// A thread can run one isolate after another, so its files of one name are numbered, from 1.
Path numbered_path(const SharedPath& shared, int number) {
  std::array<char, 16> suffix{};
  if (number > 1) (void)std::snprintf(suffix.data(), suffix.size(), ".%d", number);
  Path path{};
  (void)std::snprintf(path.data(), path.size(), "%.*s/%.*s-%d.%d%s%s",
                      static_cast<int>(shared.shared_folder - shared.recording), shared.recording,
                      static_cast<int>(shared.rest - shared.kind), shared.kind, ::getpid(), ::gettid(), suffix.data(),
                      shared.rest);
  return path;
}

/// No child inherits it, and no other user reads it, which matters for what HotSpot puts in /tmp.
std::FILE* open_privately(const char* path, const char* mode) {
  std::array<char, 16> closing_mode{};
  (void)std::snprintf(closing_mode.data(), closing_mode.size(), "%se", mode);
  std::FILE* const file = original_fopen64(path, closing_mode.data());
  if (file != nullptr) ::fchmod(::fileno(file), S_IRUSR | S_IWUSR);
  return file;
}

std::FILE* open_trace(const SharedPath& shared, const char* mode) {
  if (is_sandboxed() || !is_recording()) return nullptr;
  int taken = 0;
  while (::access(numbered_path(shared, taken + 1).data(), F_OK) == 0) ++taken;
  const bool goes_on = mode[0] == 'a' && taken > 0;
  return open_privately(numbered_path(shared, goes_on ? taken : taken + 1).data(), mode);
}

/// Each compiler thread of a recorded JVM has a part of the log, which the JVM joins to the rest when it exits.
bool is_part_of_log(std::string_view path) {
  return sink != nullptr && path.starts_with("/tmp/hs_c");
}

std::FILE* open_log(const char* path, const char* mode) {
  if (is_sandboxed()) return take_sandboxed_log();
  if (!is_recording() && !is_part_of_log(path)) return nullptr;
  std::FILE* const log = open_privately(path, mode);
  if (log == nullptr) report(Obstacle::LogNotOpened);
  // The JVM's options must be in the file when `record` blanks them, also if the JVM goes on running.
  if (log != nullptr && contains(path, kJvmLogName)) (void)std::setvbuf(log, nullptr, _IOLBF, 0);
  if (log != nullptr && !contains(path, "/isolate-")) watch_jvm_log(log);
  return log;
}

bool is_log(std::string_view path) {
  if (is_part_of_log(path)) return true;
  const char* const folder = setting(Setting::Folder);
  return folder != nullptr && take_prefix(path, folder) &&
         (path.starts_with("/isolate-") || path.starts_with(kJvmLogName));
}

std::FILE* open_file(Original<Open>& original, const char* path, const char* mode) {
  if (path == nullptr || mode[0] == 'r') return original(path, mode);
  const SharedPath shared(path);
  if (shared.rest == nullptr && !is_log(path)) return original(path, mode);
  open_sink();
  std::FILE* const file = shared.rest != nullptr ? open_trace(shared, mode) : open_log(path, mode);
  if (file != nullptr && shared.rest == nullptr && contains(path, "/isolate-")) take_over_v8_log(file);
  return file != nullptr ? file : sink.load();
}

/// A JVM that exits with no descriptor left could not read the parts of its log. It gets the sink's, which is never
/// written through.
int open_descriptor(Original<OpenDescriptor>& original, const char* path, int flags, mode_t mode) {
  static std::atomic_flag is_spent;
  const int file = original(path, flags, mode);
  if (file >= 0 || errno != EMFILE || !is_part_of_log(path) || is_spent.test_and_set()) return file;
  ::close(::fileno(sink));
  return original(path, flags, mode);
}

}  // namespace

void open_sink() {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  ::pthread_once(&once, [] { sink = original_fopen64(library_path(), "re"); });
}

// C++ streams call these too.
JITLENS_HOOK(std::FILE*, fopen, const char* path, const char* mode) {
  return open_file(original_fopen, path, mode);
}

JITLENS_HOOK(std::FILE*, fopen64, const char* path, const char* mode) {
  return open_file(original_fopen64, path, mode);
}

JITLENS_HOOK(int, open, const char* path, int flags, mode_t mode) {
  return open_descriptor(original_open, path, flags, mode);
}

JITLENS_HOOK(int, open64, const char* path, int flags, mode_t mode) {
  return open_descriptor(original_open64, path, flags, mode);
}

JITLENS_HOOK(int, fclose, std::FILE* file) {
  if (!finish_v8_log(file)) forget_jvm_log(file);
  return file == sink ? 0 : original_fclose(file);
}

}  // namespace jitlens::preload
