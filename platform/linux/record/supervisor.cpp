#include "core/record/system/supervisor.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <fstream>

#include "core/base/text.h"
#include "platform/linux/record/spawn.h"

namespace jitlens::record {
namespace {

using namespace std::chrono_literals;

/// After Ctrl+C, a launcher can be gone a moment before its forks have closed their logs.
constexpr auto kTimeForDescendants = 2s;
constexpr std::array kEndingSignals{SIGINT, SIGQUIT, SIGTERM, SIGHUP};

/// Carries the signal that the program is to get, or nothing if the window has died.
int stop_signal() {
  return SIGRTMIN;
}

int window_signal() {
  return SIGRTMIN + 1;
}

bool asks_to_stop(int signal) {
  return signal == SIGINT || signal == SIGTERM || signal == stop_signal();
}

bool is_pending(int signal) {
  sigset_t pending = no_signals();
  ::sigpending(&pending);
  return sigismember(&pending, signal) == 1;
}

std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  const std::string own_line = fmt::format("PPid:\t{}", ::getpid());
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end; entry.increment(error)) {
    const std::optional<pid_t> process = parse_integer<pid_t>(entry->path().filename().native());
    if (!process) continue;
    std::ifstream status(entry->path() / "status");
    for (std::string line; std::getline(status, line);) {
      if (line == own_line) children.push_back(*process);
    }
  }
  return children;
}

class SubreapingSupervisor final : public Supervisor {
 public:
  SubreapingSupervisor();

  std::optional<Ending> interruption() const override;
  Result<Ending> run(const Launch& launch, const std::function<void()>& watch) override;
  void wait(const std::function<bool()>& watch) override;
  int window_steps() const override { return window_steps_; }
  bool is_outlived() override { return reap(WNOHANG); }

 private:
  /// 0 or less if none came in time, or if it was one for the window of time.
  int next_signal(std::chrono::milliseconds patience, siginfo_t& info);
  /// Waits for one signal, and passes it on.
  void take_signal(std::chrono::milliseconds patience);
  /// False if this process has no child left.
  bool reap(int options);
  void kill_descendants();

  sigset_t watched_ = no_signals();
  sigset_t inherited_{};
  pid_t program_ = 0;
  int window_steps_ = 0;
  std::optional<Ending> ending_;
  bool is_asked_to_stop_ = false;
  bool is_stopped_by_window_ = false;
};

SubreapingSupervisor::SubreapingSupervisor() {
  for (const int signal : kEndingSignals) sigaddset(&watched_, signal);
  for (const int signal : {SIGCHLD, SIGUSR1, SIGUSR2, stop_signal(), window_signal()}) sigaddset(&watched_, signal);
  // Ignored, as it may be by inheritance, it would lose the exit status.
  std::ignore = std::signal(SIGCHLD, SIG_DFL);
  ::pthread_sigmask(SIG_BLOCK, &watched_, &inherited_);
  for (const int signal : {stop_signal(), window_signal()}) sigdelset(&inherited_, signal);
  // A descendant whose parent ends becomes a child of this process.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
}

std::optional<Ending> SubreapingSupervisor::interruption() const {
  for (const int signal : kEndingSignals) {
    if (is_pending(signal)) return Ending{.signal = signal, .is_stopped = asks_to_stop(signal)};
  }
  return is_pending(stop_signal()) ? std::optional(Ending{.signal = SIGINT, .is_stopped = true}) : std::nullopt;
}

Result<Ending> SubreapingSupervisor::run(const Launch& launch, const std::function<void()>& watch) {
  const Result<pid_t> started = spawn(launch, nullptr, inherited_);
  if (!started) return fail(started.error());
  program_ = *started;
  while (reap(WNOHANG) && !ending_) {
    watch();
    take_signal(100ms);
  }
  // Ctrl+C reaches both processes at once, and the program may have ended of it first. A later one stopped nothing.
  const bool is_stopped = is_asked_to_stop_ || is_pending(SIGINT) || is_pending(SIGTERM);
  const auto deadline = std::chrono::steady_clock::now() + kTimeForDescendants;
  while (reap(WNOHANG) && std::chrono::steady_clock::now() < deadline) take_signal(50ms);
  if (is_stopped_by_window_) kill_descendants();
  Ending ending = ending_.value_or(Ending{.signal = SIGKILL});
  ending.is_stopped = is_stopped;
  return ending;
}

void SubreapingSupervisor::wait(const std::function<bool()>& watch) {
  for (siginfo_t info{}; watch();) {
    if (next_signal(100ms, info) > 0) return;
  }
}

int SubreapingSupervisor::next_signal(std::chrono::milliseconds patience, siginfo_t& info) {
  const timespec timeout{.tv_sec = patience / 1s, .tv_nsec = patience % 1s / 1ns};
  const int signal = ::sigtimedwait(&watched_, &info, &timeout);
  if (signal != window_signal()) return signal;
  ++window_steps_;
  return 0;
}

void SubreapingSupervisor::take_signal(std::chrono::milliseconds patience) {
  siginfo_t info{};
  const int signal = next_signal(patience, info);
  if (asks_to_stop(signal)) is_asked_to_stop_ = true;
  if (signal == stop_signal()) {
    is_stopped_by_window_ = true;
    const int wanted = info.si_code == SI_QUEUE ? info.si_value.sival_int : SIGKILL;
    if (wanted == SIGKILL) {
      kill_descendants();
    } else {
      ::killpg(::getpid(), wanted);
    }
    return;
  }
  // A key at the terminal has already reached the whole process group, and so has what this process sent.
  const bool has_arrived = info.si_code == SI_KERNEL ? signal != SIGHUP : info.si_pid == ::getpid();
  if (signal > 0 && signal != SIGCHLD && !has_arrived && !ending_) ::kill(program_, signal);
}

bool SubreapingSupervisor::reap(int options) {
  int status = 0;
  pid_t ended = 0;
  while ((ended = ::waitpid(-1, &status, std::exchange(options, WNOHANG))) > 0) {
    if (ended != program_ || ending_) continue;
    ending_ = WIFEXITED(status) ? Ending{.status = WEXITSTATUS(status)} : Ending{.signal = WTERMSIG(status)};
  }
  return ended == 0;
}

// Each round makes children of the next generation.
void SubreapingSupervisor::kill_descendants() {
  for (bool has_killed = true; has_killed;) {
    has_killed = false;
    for (const pid_t child : own_children()) has_killed = ::kill(child, SIGKILL) == 0 || has_killed;
    if (has_killed) reap(0);
  }
}

}  // namespace

std::unique_ptr<Supervisor> Supervisor::create() {
  return std::make_unique<SubreapingSupervisor>();
}

void prepare_for_window() {
  ::setsid();
  // A window that was started in the background has inherited it as ignored.
  std::ignore = std::signal(SIGINT, SIG_DFL);
  // They may come before there is a Supervisor.
  sigset_t own = no_signals();
  for (const int signal : {stop_signal(), window_signal()}) sigaddset(&own, signal);
  ::pthread_sigmask(SIG_BLOCK, &own, nullptr);
  ::prctl(PR_SET_PDEATHSIG, stop_signal());
}

void stop_recording(int process_id, Force force) {
  static constexpr std::array kSignalOfForce{SIGINT, SIGTERM, SIGKILL};
  if (process_id > 0)
    ::sigqueue(process_id, stop_signal(), {.sival_int = kSignalOfForce[static_cast<std::size_t>(force)]});
}

void step_window(int process_id) {
  if (process_id > 0) ::kill(process_id, window_signal());
}

}  // namespace jitlens::record
