#include "core/record/record.h"

#include "core/base/limits.h"
#include "core/base/wording.h"
#include "core/load/manifest.h"
#include "core/record/ending.h"
#include "core/record/folder.h"
#include "core/record/hotspot.h"
#include "core/record/hotspot_blanking.h"
#include "core/record/launch.h"
#include "core/record/library.h"
#include "core/record/system/supervisor.h"
#include "core/record/v8.h"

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

Result<Launch> set_up(const Request& request, const std::filesystem::path& folder, LibraryFolder& temporary) {
  std::error_code error;
  const Provenance provenance{.request = blanked(request), .working_folder = std::filesystem::current_path(error)};
  return write_file(launch_folder(folder) / kProvenanceFile, to_text(provenance))
      .and_then([&] { return mark_unfinished(folder); })
      // Now, while the disk has room for it.
      .and_then([&] { return write_file(trace_folder(folder) / kV8TraceFile, ""); })
      .and_then([&] { return flag_safe_path(folder, temporary); })
      .and_then([&](const std::filesystem::path& logs) { return prepare_launch(request, logs, temporary); });
}

/// Leaves in `folder` what opens as one recording, and returns how many logs that has. No log is deleted.
std::size_t collect_logs(const Request& request, const std::filesystem::path& folder, Notes& notes) {
  const std::size_t isolates = collect_v8_logs(request, folder, notes);
  const std::size_t jvms = collect_jvm_logs(folder, notes);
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

}  // namespace

Result<Recorded> record(const Request& request, const std::filesystem::path& folder) {
  if (const Result<> checked = check_request(request); !checked) return fail(checked.error());
  const std::unique_ptr<Supervisor> supervisor = Supervisor::create();
  std::error_code error;
  const bool existed = std::filesystem::exists(folder, error);
  const Result<std::filesystem::path> claimed =
      (folder.empty() ? create_dated_folder(request.command.front()) : folder).and_then(claim_folder);
  if (!claimed) return fail(claimed.error());

  LibraryFolder temporary;
  const Result<Launch> launch = set_up(request, *claimed, temporary);
  const std::optional<Ending> interruption = supervisor->interruption();
  preload::Room room = preload::Room::All;
  std::set<std::filesystem::path> blanked_logs;
  const auto watch = [&] {
    blank_new_jvm_logs(*claimed, blanked_logs);
    const preload::Room before = std::exchange(room, std::max(room, room_in(*claimed, request.max_bytes)));
    if (room != before) tell_state(temporary.path().value_or(""), {.room = room});
  };
  const Result<Ending> ending =
      interruption ? *interruption
                   : launch.and_then([&](const Launch& ready) { return supervisor->run(ready, watch); });
  Recorded recorded{
      .folder = *claimed, .is_outlived = supervisor->is_outlived(), .disk_is_full = is_disk_full(*claimed)};
  const RunEnding run_ending = ending ? ending_of_run(*ending, *claimed, temporary.path().value_or("")) : RunEnding();
  recorded.notes = temporary.path().map(retire_library).value_or(Notes());
  recorded.has_unrecorded = !recorded.notes.empty();
  if (room != preload::Room::All) {
    recorded.notes.push_back(fmt::format("V8's logs passed --max-size, so {}.",
                                         room == preload::Room::Samples
                                             ? "the rest of the run has only samples"
                                             : "they went on with samples alone, and ended at twice that size"));
  }
  // A statically linked program still has the library in LD_PRELOAD, and its children would complain if it were gone.
  if (recorded.is_outlived) temporary.keep();
  // A signal can end a process in the middle of a record, and a browser ends its pages so. That cuts no run short.
  const bool ended_by_signal = run_ending.kind == RunEnding::Kind::Stopped || program_of(request) == Program::Chromium;
  if (ended_by_signal && !recorded.is_outlived && !recorded.disk_is_full) drop_unfinished_lines(*claimed);
  mark_finished(*claimed, run_ending, recorded.disk_is_full);
  recorded.logs = collect_logs(request, *claimed, recorded.notes);
  if (recorded.logs == 0) {
    std::filesystem::remove_all(launch_folder(*claimed), error);
    std::filesystem::remove(*claimed / kManifestFile, error);
    if (!existed) std::filesystem::remove(*claimed, error);
    recorded.folder.clear();
  }
  if (!ending) return fail(ending.error());
  recorded.ending = *ending;
  return recorded;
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
