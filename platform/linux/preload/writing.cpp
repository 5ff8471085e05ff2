// Stands in for the functions by which the runtimes write their logs, and by which V8 takes its samples.
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "platform/linux/preload/hook.h"
#include "platform/linux/preload/jvm_log.h"
#include "platform/linux/preload/recording.h"
#include "platform/linux/preload/v8_log.h"

namespace jitlens::preload {
namespace {

constinit Original<std::size_t(const void*, std::size_t, std::size_t, std::FILE*)> original_fwrite("fwrite");
constinit Original<int(int, std::FILE*)> original_fputc("fputc");
constinit Original<int(std::FILE*)> original_fflush("fflush");
constinit Original<int(pthread_t, int)> original_pthread_kill("pthread_kill");

__attribute__((constructor)) void prepare_for_writing() {
  original_fwrite.find();
  original_fputc.find();
  original_fflush.find();
  original_pthread_kill.find();
}

/// A profiler that the program starts itself sends the same signal, from a thread of another name.
bool is_thread_of_prof() {
  std::array<char, 16> name{};
  return ::prctl(PR_GET_NAME, name.data()) == 0 && std::string_view(name.data()) == "SamplingThread";
}

}  // namespace

JITLENS_HOOK(std::size_t, fwrite, const void* items, std::size_t size, std::size_t count, std::FILE* file) {
  const std::string_view text(static_cast<const char*>(items), size * count);
  return add_to_v8_log(file, text) || takes_jvm_text(file, text) ? count : original_fwrite(items, size, count, file);
}

JITLENS_HOOK(int, fputc, int letter, std::FILE* file) {
  const auto byte = static_cast<char>(letter);
  return add_to_v8_log(file, {&byte, 1}) ? letter : original_fputc(letter, file);
}

JITLENS_HOOK(int, fflush, std::FILE* file) {
  return end_v8_record(file) ? 0 : original_fflush(file);
}

JITLENS_HOOK(int, pthread_kill, pthread_t thread, int signal) {
  constexpr useconds_t kRestMicroseconds = 20'000;
  if (signal != SIGPROF || current_state().takes_samples() || !is_thread_of_prof() || wants_v8_tick())
    return original_pthread_kill(thread, signal);
  ::usleep(kRestMicroseconds);
  return 0;
}

}  // namespace jitlens::preload
