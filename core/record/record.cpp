#include "core/record/record.h"

#include <algorithm>
#include <thread>

#include "core/base/limits.h"
#include "core/base/wording.h"
#include "core/load/manifest.h"
#include "core/record/ending.h"
#include "core/record/folder.h"
#include "core/record/hotspot.h"
#include "core/record/hotspot_blanking.h"
#include "core/record/launch.h"
#include "core/record/library.h"
#include "core/record/new_recording.h"
#include "core/record/system/supervisor.h"
#include "core/record/v8.h"
#include "core/record/watch.h"

namespace jitlens::record {
namespace {

Result<> check_request(const Request& request) {
  for (const std::vector<std::string>* functions : {&request.machine_code, &request.graphs}) {
    for (const std::string& function : *functions) {
      // These would end the flag that the name stands in.
      if (function.empty() || function.find_first_of(", \t\n\r\v\f'\"") != std::string::npos) {
        return fail("'{}' is no function's name. Give one name for each option, such as total or Cart::total.",
                    function);
      }
    }
  }
  if (Result<> whole = check_nothing_blanked(request); !whole) return whole;
  return find_program(request.command.front(), variable("PATH")).map([](const auto&) {});
}

Result<Launch> set_up(const Request& request, const NewRecording& recording, LibraryFolder& temporary) {
  const std::filesystem::path& folder = recording.folder();
  std::error_code error;
  return recording
      .begin({.request = request, .working_folder = std::filesystem::current_path(error)})
      // Now, while the disk has room for it.
      .and_then([&] { return write_file(trace_folder(folder) / kV8TraceFile, ""); })
      .and_then([&] { return flag_safe_path(folder, temporary); })
      .and_then([&](const std::filesystem::path& logs) { return prepare_launch(request, logs, temporary); });
}

/// Leaves in `folder` what opens as one recording, and returns how many logs that has. No log is deleted.
std::size_t collect_logs(const Request& request, const std::filesystem::path& folder, preload::State state,
                         Notes& notes) {
  const std::size_t isolates = collect_v8_logs(request, folder, notes);
  const std::size_t jvms = collect_jvm_logs(folder, state, notes);
  const Paths shared = files_named(trace_folder(folder), "", "");
  move_into(folder, shared);
  if (!shared.empty() && isolates + jvms > 1) {
    notes.emplace_back(
        "The runtime did not load the library that gives each worker and process its own files of machine code and "
        "graphs. Where several compiled the function, only the last one's are kept.");
  }
  if (isolates == 0) return jvms;
  explain_v8_traces(request, folder, jvms > 0, notes);
  if (jvms > 0) {
    // One recording has one runtime.
    const std::filesystem::path java = folder / kJavaSubfolder;
    move_jvm_files(folder, java);
    notes.push_back(fmt::format("Both JavaScript and Java ran. The Java logs open on their own: {}", java.string()));
  }
  return isolates;
}

bool is_disk_full(const std::filesystem::path& folder) {
  // File systems refuse to write a little before they count no room.
  constexpr std::uintmax_t kLeastRoom = limits::kMebibyte / 4;
  std::error_code error;
  const std::filesystem::space_info space = std::filesystem::space(folder, error);
  return !error && space.capacity > 0 && space.available < kLeastRoom;
}

void explain_state(preload::State state, Notes& notes) {
  if (state.phase == preload::Phase::Before)
    notes.emplace_back("The program ended before the window of time opened, so nothing was sampled.");
  if (state.room == preload::Room::Samples)
    notes.emplace_back("The recording passed --max-size, so the rest of the run has only samples.");
  if (state.room == preload::Room::Nothing)
    notes.emplace_back("The recording passed --max-size, went on with samples alone, and ended at twice that size.");
}

/// One run of the command, from the claimed folder on.
class Session {
 public:
  Session(const Request& request, NewRecording recording, Supervisor& supervisor, const Listener& listener)
      : request_(request), recording_(std::move(recording)), supervisor_(supervisor), listener_(listener) {}

  Result<Recorded> run() {
    const Result<Launch> launch = set_up(request_, recording_, temporary_);
    Watch watch(request_, folder(), library_folder());
    const std::optional<Ending> interruption = supervisor_.interruption();
    const auto run_watched = [&](const Launch& ready) { return supervisor_.run(ready, [&] { look(watch); }); };
    const Result<Ending> ending = interruption ? *interruption : launch.and_then(run_watched);
    recorded_.is_outlived = supervisor_.is_outlived();
    // A statically linked program still has the library in LD_PRELOAD, and its children would complain if it were gone.
    if (recorded_.is_outlived) temporary_.keep();
    manifest_.ending = ending ? ending_of_run(*ending, folder(), library_folder()) : RunEnding();
    if (recorded_.runs_on) {
      mark_finished(folder(), manifest_);
    } else {
      put_away(watch.state());
      if (ending) listener_.on_recorded(recorded_);
    }
    if (!ending) return fail(ending.error());
    recorded_.ending = *ending;
    return recorded_;
  }

 private:
  const std::filesystem::path& folder() const { return recording_.folder(); }
  std::filesystem::path library_folder() { return temporary_.path().value_or(""); }

  void look(Watch& watch) {
    // The processes look at the state 50 times a second, and then write what they still hold.
    constexpr std::chrono::milliseconds kTimeToWriteOut(200);
    if (recorded_.runs_on) return;
    blanker_.blank_new();
    watch.look(supervisor_.window_steps());
    if (watch.state().phase != preload::Phase::After) return listener_.on_progress(watch.elapsed(), watch.bytes());
    std::this_thread::sleep_for(kTimeToWriteOut);
    recorded_.runs_on = true;
    manifest_.ending = {.kind = RunEnding::Kind::Stopped};
    put_away(watch.state());
    listener_.on_recorded(recorded_);
  }

  void put_away(preload::State state) {
    recorded_.folder = folder();
    recorded_.disk_is_full = manifest_.disk_was_full = is_disk_full(folder());
    manifest_.passed_max_size = state.room != preload::Room::All;
    manifest_.is_window = request_.after > 0 || recorded_.runs_on;
    set_runners_logs_aside(folder(), library_folder());
    recorded_.notes = temporary_.path().map(retire_library).value_or(Notes());
    recorded_.has_unrecorded = !recorded_.notes.empty();
    std::ranges::move(blanker_.blank_rest(), std::back_inserter(recorded_.notes));
    explain_state(state, recorded_.notes);
    // A signal can end a process in the middle of a record, and a browser ends its pages so. That cuts no run short.
    const bool ended_by_signal =
        manifest_.ending.kind == RunEnding::Kind::Stopped || program_of(request_) == Program::Chromium;
    if (ended_by_signal && !recorded_.is_outlived && !recorded_.disk_is_full) drop_unfinished_lines(folder());
    recorded_.logs = collect_logs(request_, folder(), state, recorded_.notes);
    mark_finished(folder(), manifest_);
    if (recorded_.logs > 0) return;
    recording_.discard();
    recorded_.folder.clear();
  }

  const Request& request_;
  NewRecording recording_;
  Supervisor& supervisor_;
  const Listener& listener_;
  LibraryFolder temporary_;
  LogBlanker blanker_{folder()};
  Manifest manifest_;
  Recorded recorded_;
};

}  // namespace

Result<Recorded> record(const Request& request, const std::filesystem::path& folder, const Listener& listener) {
  if (const Result<> checked = check_request(request); !checked) return fail(checked.error());
  const std::unique_ptr<Supervisor> supervisor = Supervisor::create();
  return NewRecording::claim(folder, request).and_then([&](NewRecording recording) {
    return Session(request, std::move(recording), *supervisor, listener).run();
  });
}

Result<> keep_program_files(const std::filesystem::path& folder, const ReadOptions& options) {
  // Beside JavaScript's logs, Java's have a folder of their own.
  for (const Result<>& kept : {keep_native_names(folder), keep_source_maps(folder, options),
                               keep_classes(folder, options), keep_classes(folder / kJavaSubfolder, options)}) {
    if (!kept) return kept;
  }
  return {};
}

std::string how_to_get_machine_code(const Recording& recording) {
  if (recording.runtime == Runtime::HotSpot) {
    return "Record it with jitlens record --asm CLASS::METHOD, or with -XX:+UnlockDiagnosticVMOptions "
           "-XX:+DebugNonSafepoints -XX:CompileCommand=print,CLASS::METHOD.";
  }
  const Paths files = v8_traces_in(std::filesystem::path(recording.inputs.front().name).parent_path());
  return files.empty() ? "For V8, jitlens record --asm FUNCTION saves it as text, for an editor."
                       : fmt::format("V8's is text, for an editor: {}", listed({files.begin(), files.end()}));
}

}  // namespace jitlens::record
