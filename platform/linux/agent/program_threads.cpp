#include "platform/linux/agent/program_threads.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "platform/linux/agent/inbox.h"

namespace jitlens::agent {
namespace {

constexpr std::size_t kMostThreads = 16384;
/// A thread's place in the table is at most this far behind the one that its id leads to.
constexpr std::size_t kMostProbes = 64;

struct ProgramThread {
  std::atomic<pid_t> id;  ///< 0 for a free place. It is set last.
  std::uint32_t number;
  Address vm_thread;
  timer_t tick_timer;
  std::atomic<void*> fine_timer;
  std::atomic<Microseconds> fine_period;  ///< 0 until a fine timer has been tried.
  std::atomic<Microseconds> sampled_time;
  std::atomic<Microseconds> last_sampled;
  /// The kernel's counts at the last tick.
  Microseconds total_time;
  Microseconds user_time;
};

// The handler takes no lock. That is safe, since only a thread itself gives up its place.
constinit std::array<ProgramThread, kMostThreads> thread_table{};
std::mutex threads_mutex;
std::vector<ProgramThread*>& live_threads = *new std::vector<ProgramThread*>;
std::atomic<bool> is_stopped = false;
struct sigaction earlier_action;

ProgramThread* place_near(pid_t id, pid_t holder) {
  for (std::size_t probe = 0; probe < kMostProbes; ++probe) {
    ProgramThread& thread = thread_table[(id + probe) % kMostThreads];
    if (thread.id == holder) return &thread;
  }
  return nullptr;
}

ProgramThread* find_thread(pid_t id) {
  return place_near(id, id);
}

/// Beside a fine timer, a tick stands only for time in the kernel, which that timer does not see.
Microseconds weight_of_tick(ProgramThread& thread) {
  const Microseconds total = read_clock(clock_of(thread.id, CpuTime::UserAndSystem));
  const Microseconds user = read_clock(clock_of(thread.id, CpuTime::User));
  const Microseconds more_total = total - std::exchange(thread.total_time, total);
  const Microseconds more_user = user - std::exchange(thread.user_time, user);
  return thread.fine_timer != nullptr ? more_total - more_user : more_total;
}

void take_sample(ProgramThread& thread, Microseconds weight, const void* context) {
  if (weight <= 0) return;
  thread.last_sampled = read_clock();
  thread.sampled_time += weight;
  sample_slots.add([&](RawSample& sample) {
    sample.thread = thread.number;
    sample.time = thread.last_sampled;
    sample.weight = weight;
    sample.object_size = 0;
    walk_from(registers_in(context), thread.vm_thread, sample.stack);
  });
}

void on_signal(int /*signal*/, siginfo_t* cause, void* context) {
  const int error = errno;
  if (ProgramThread* const thread = is_stopped ? nullptr : find_thread(::gettid())) {
    if (cause->si_code == SI_TIMER) take_sample(*thread, weight_of_tick(*thread), context);
    if (cause->si_code == POLL_IN) take_sample(*thread, thread->fine_period, context);
  }
  errno = error;
}

void stop_timers(ProgramThread& thread) {
  ::timer_delete(thread.tick_timer);
  stop_fine_timer(thread.fine_timer.exchange(nullptr));
}

void remove_thread(ProgramThread& thread) {
  thread.id = 0;
  if (std::erase(live_threads, &thread) > 0) stop_timers(thread);
}

pid_t id_of_thread(Address thread) {
  return try_load<pid_t>(try_load(thread + vm.thread.os_thread) + vm.thread.os_id);
}

}  // namespace

bool install_sample_handler() {
  struct sigaction action{};
  if (::sigaction(kSampleSignal, nullptr, &action) != 0) return false;
  if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN) return false;
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  // Another profiler's handler must not find the thread in this one.
  ::sigfillset(&action.sa_mask);
  return ::sigaction(kSampleSignal, &action, &earlier_action) == 0;
}

void remove_sample_handler() {
  if (is_sample_handler_installed()) ::sigaction(kSampleSignal, &earlier_action, nullptr);
}

bool is_sample_handler_installed() {
  struct sigaction action{};
  return ::sigaction(kSampleSignal, nullptr, &action) == 0 && action.sa_sigaction == on_signal;
}

void add_program_thread(Address vm_thread) {
  const pid_t id = id_of_thread(vm_thread);
  const std::scoped_lock lock(threads_mutex);
  if (id == 0 || is_stopped) return;
  if (ProgramThread* const known = find_thread(id)) {
    if (known->vm_thread == vm_thread) return;
    // A native thread has ended without telling the JVM, and its id has come round again.
    remove_thread(*known);
  }
  ProgramThread* const thread = place_near(id, 0);
  if (thread == nullptr || !start_tick_timer(id, thread->tick_timer)) return;
  thread->number = inbox.new_thread_number();
  thread->vm_thread = vm_thread;
  thread->fine_period = 0;
  thread->sampled_time = 0;
  thread->last_sampled = 0;
  thread->total_time = read_clock(clock_of(id, CpuTime::UserAndSystem));
  thread->user_time = read_clock(clock_of(id, CpuTime::User));
  inbox.post(&News::threads, {.number = thread->number});
  thread->id = id;
  live_threads.push_back(thread);
}

void name_program_thread(Address vm_thread, std::string name) {
  const pid_t id = id_of_thread(vm_thread);
  const ProgramThread* const thread = id != 0 ? find_thread(id) : nullptr;
  if (thread != nullptr) inbox.post(&News::threads, {thread->number, std::move(name)});
}

void remove_program_thread() {
  const std::scoped_lock lock(threads_mutex);
  if (ProgramThread* const thread = find_thread(::gettid())) remove_thread(*thread);
}

bool is_program_thread(pid_t id) {
  return find_thread(id) != nullptr;
}

void stop_sampling() {
  const std::scoped_lock lock(threads_mutex);
  is_stopped = true;
  for (ProgramThread* thread : std::exchange(live_threads, {})) stop_timers(*thread);
}

void refine_timers() {
  // In a virtual machine a signal takes 30 microseconds. A thread that has many samples can do with half as many more.
  constexpr Microseconds kDenselySampled = 1'000'000;
  const std::scoped_lock lock(threads_mutex);
  for (ProgramThread* thread : live_threads) {
    const Microseconds period = thread->sampled_time < kDenselySampled ? kFinePeriod : 2 * kFinePeriod;
    if (thread->last_sampled == 0 || thread->fine_period.exchange(period) == period) continue;
    stop_fine_timer(thread->fine_timer.exchange(start_fine_timer(thread->id, period)));
  }
}

bool is_program_running(Microseconds since) {
  // HotSpot's JavaThreadState. Each is followed by the state of leaving it.
  constexpr int kInNative = 4;
  constexpr int kBlocked = 10;
  const std::scoped_lock lock(threads_mutex);
  return std::ranges::any_of(live_threads, [&](const ProgramThread* thread) {
    const int state = load<int>(thread->vm_thread + vm.thread.state);
    return state == kInNative ? thread->last_sampled > since : state != kBlocked;
  });
}

void sample_allocation(std::string_view descriptor, std::int64_t size, std::int64_t weight) {
  const ProgramThread* const thread = is_stopped ? nullptr : find_thread(::gettid());
  if (thread == nullptr) return;
  sample_slots.add([&](RawSample& sample) {
    sample.thread = thread->number;
    sample.time = read_clock();
    sample.weight = weight;
    sample.object_size = size;
    sample.object_class[descriptor.copy(sample.object_class.data(), sample.object_class.size() - 1)] = '\0';
    walk_java_frames(thread->vm_thread, sample.stack);
  });
}

}  // namespace jitlens::agent
