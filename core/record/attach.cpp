#include "core/record/attach.h"

#include <nlohmann/json.hpp>

#include "core/hotspot/samples/agent_format.h"
#include "core/record/ending.h"
#include "core/record/folder.h"
#include "core/record/library.h"
#include "core/record/new_recording.h"
#include "core/record/system/running.h"
#include "core/record/system/supervisor.h"
#include "core/record/waiting.h"
#include "core/record/watch.h"

namespace jitlens::record {
namespace {

// A session inside the process needs no port. It ends by itself when the process exits, the recording is over, or the
// recorder is killed.
constexpr std::string_view kStartInNode = R"(((profile, settings, recorder) => {
  const key = Symbol.for('jitlens');
  if (globalThis[key]) return;
  const fs = require('fs'), timers = require('timers'), session = new (require('inspector').Session)();
  session.connect();
  const finish = () => {
    timers.clearInterval(timer);
    process.off('exit', finish);
    delete globalThis[key];
    session.post('Profiler.stop', (error, result) => {
      try {
        fs.writeFileSync(profile + '.part', JSON.stringify(result.profile));
        fs.renameSync(profile + '.part', profile);
      } catch {}
    });
    session.disconnect();
  };
  fs.writeFileSync(profile + '.part', '', {mode: 0o600});
  const timer = timers.setInterval(() => {
    try { process.kill(recorder, 0); fs.accessSync(settings); } catch { finish(); }
  }, 200).unref();
  process.on('exit', finish);
  Object.defineProperty(globalThis, key, {value: finish, configurable: true});
  session.post('Profiler.enable');
  session.post('Profiler.start');
  //# sourceURL=node:jitlens
}))";
constexpr std::string_view kFinishInNode = "globalThis[Symbol.for('jitlens')]?.()";

constexpr std::chrono::seconds kTimeToWrite(10);

bool is_there(const std::filesystem::path& file) {
  std::error_code error;
  return std::filesystem::exists(file, error);
}

/// Samples one process into a folder.
class Sampler {
 public:
  Sampler(const RunningProcess& process, const std::filesystem::path& folder, std::filesystem::path library_folder)
      : process_(process),
        library_folder_(std::move(library_folder)),
        file_(folder / (is_jvm() ? fmt::format("hotspot-pid{}{}", process.id, agent::kFileEnding)
                                 : fmt::format("node-{}.cpuprofile", process.id))) {}

  Result<> start() const {
    const nlohmann::json arguments{file_, library_folder_ / preload::kSettingsFile, own_process_id()};
    Result<> reached = is_jvm()
                           ? load_agent(process_, library_folder_ / preload::kAgentFile, file_.parent_path().native())
                           : run_script(process_, fmt::format("{}(...{})", kStartInNode, arguments.dump()));
    if (!reached || (is_jvm() ? has_samples() : is_there(unfinished_profile()) || has_samples())) return reached;
    return fail("Process {} cannot be sampled: it is being recorded already, or may not write to {}.", process_.id,
                file_.parent_path().string());
  }

  /// For when the process has been told that the recording is over.
  Result<> finish() const {
    const auto is_done = [&] { return !is_alive(process_) || (is_jvm() ? has_last_record() : has_samples()); };
    // A Node that is busy gets to no timer.
    if (!is_jvm() && !wait_until(is_done, std::chrono::seconds(1))) {
      if (Result<> told = run_script(process_, kFinishInNode); !told && !is_done()) return told;
    }
    wait_until(is_done, kTimeToWrite);
    if (has_samples()) return {};
    return fail("Process {} was killed, or did not get to write its samples.", process_.id);
  }

  void remove_empty_files() const {
    std::error_code error;
    std::filesystem::remove(unfinished_profile(), error);
    if (!has_samples()) std::filesystem::remove(file_, error);
  }

  std::string what_is_missing() const {
    return is_jvm() ? "A JVM that is running already tells what it inlined, but not why it did not, and no receiver "
                      "classes or traps. For those, start it under jitlens record."
                    : "A Node that is running already tells only where its main thread spends time: no inline caches, "
                      "shapes, tiers or deopts. For those, start it under jitlens record.";
  }

 private:
  bool is_jvm() const { return process_.runtime == Runtime::HotSpot; }
  std::filesystem::path unfinished_profile() const { return file_.native() + ".part"; }
  bool has_samples() const { return !bytes_of(file_, End::Front, 1).empty(); }
  bool has_last_record() const {
    return bytes_of(file_, End::Back, 2) == std::string{static_cast<char>(agent::Record::End), '\0'};
  }

  const RunningProcess& process_;
  std::filesystem::path library_folder_;
  std::filesystem::path file_;
};

Result<Recorded> sample(const RunningProcess& process, const Request& request, const std::filesystem::path& folder,
                        Supervisor& supervisor, const Listener& listener) {
  LibraryFolder temporary;
  const Result<std::filesystem::path> library = temporary.path().and_then([&](const std::filesystem::path& place) {
    return install_library({.folder = folder, .state = first_state(request), .recorder = own_process_id()}, place);
  });
  if (!library) return fail(library.error());
  Watch watch(request, folder, library->parent_path());
  const auto wait_while = [&](preload::Phase phase) {
    supervisor.wait([&] {
      watch.look(supervisor.window_steps());
      listener.on_progress(watch.elapsed(), watch.bytes());
      return watch.state().phase == phase && !watch.state().is_over() && is_alive(process);
    });
  };
  wait_while(preload::Phase::Before);
  if (!watch.state().takes_samples()) return fail("The window of time never opened, so nothing was sampled.");

  const Sampler sampler(process, folder, library->parent_path());
  const Result<> started = sampler.start();
  watch.restart_window();
  if (started) wait_while(preload::Phase::Inside);
  watch.close_window();
  retire_library(library->parent_path());
  const Result<> finished = started.and_then([&] { return sampler.finish(); });
  sampler.remove_empty_files();
  if (!finished) return fail(finished.error());
  mark_finished(folder, {.ending = {.kind = RunEnding::Kind::Stopped},
                         .passed_max_size = watch.state().room == preload::Room::Nothing,
                         .is_window = true});
  return Recorded{.folder = folder, .logs = 1, .notes = {sampler.what_is_missing()}};
}

}  // namespace

Result<Recorded> attach(int process_id, Request request, const std::filesystem::path& folder,
                        const Listener& listener) {
  const Result<RunningProcess> process = find_running_process(process_id);
  if (!process) return fail(process.error());
  request.command = process->command;
  const std::unique_ptr<Supervisor> supervisor = Supervisor::create();
  const Result<NewRecording> recording = NewRecording::claim(folder, request);
  if (!recording) return fail(recording.error());
  Result<Recorded> recorded = recording->begin({request, process->working_folder}).and_then([&] {
    return sample(*process, request, recording->folder(), *supervisor, listener);
  });
  if (recorded) listener.on_recorded(*recorded);
  if (!holds_logs(recording->folder())) recording->discard();
  return recorded;
}

}  // namespace jitlens::record
