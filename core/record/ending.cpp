#include "core/record/ending.h"

#include <algorithm>
#include <csignal>
#include <fstream>

#include "core/base/text.h"
#include "core/load/manifest.h"
#include "core/record/files.h"
#include "core/record/system/preload.h"

namespace jitlens::record {
namespace {

using preload::kSignalStatus;

/// All manifests have one length, so that the last can be written over the first when the disk is full.
std::string padded_text(const Manifest& manifest) {
  return fmt::format("{:<159}\n", to_text(manifest));
}

RunEnding run_ending_of(Ending ending) {
  const int status = ending.signal != 0 ? kSignalStatus + ending.signal : ending.status;
  const bool was_asked_to_end =
      ending.is_stopped || status == kSignalStatus + SIGINT || status == kSignalStatus + SIGTERM;
  // One that crashes or has to be killed on its way out has not ended well, whoever asked.
  if (ending.signal != 0 && ending.signal != SIGINT && ending.signal != SIGTERM)
    return {RunEnding::Kind::Killed, status};
  if (was_asked_to_end) return {RunEnding::Kind::Stopped, status};
  return {status == 0 ? RunEnding::Kind::Succeeded : RunEnding::Kind::Failed, status};
}

}  // namespace

RunEnding ending_of_run(Ending command, const std::filesystem::path& folder,
                        const std::filesystem::path& library_folder) {
  RunEnding ending = run_ending_of(command);
  if (ending.kind != RunEnding::Kind::Succeeded) return ending;
  const auto has_failed = [&](const std::filesystem::path& log) {
    std::error_code none;
    const std::filesystem::path status = std::filesystem::read_symlink(
        library_folder / preload::kObstacleFolder / (preload::kEndingLetter + process_of_log(log)), none);
    return run_ending_of({.status = parse_integer<int>(status.native()).value_or(0)}).went_wrong();
  };
  // Where some went on, the others' failures are the program's own business, as in a test of an error.
  for (const std::string_view prefix : {"isolate-", "hotspot-pid"}) {
    const Paths logs = files_named(folder, prefix, ".log");
    if (!logs.empty() && std::ranges::all_of(logs, has_failed)) ending.kind = RunEnding::Kind::Failed;
  }
  return ending;
}

Result<> mark_unfinished(const std::filesystem::path& folder) {
  return write_file(folder / kManifestFile, padded_text({.ending = {.kind = RunEnding::Kind::Unfinished}}));
}

void mark_finished(const std::filesystem::path& folder, const Manifest& manifest) {
  std::fstream(folder / kManifestFile, std::ios::in | std::ios::out | std::ios::binary) << padded_text(manifest);
}

}  // namespace jitlens::record
