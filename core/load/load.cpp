#include "core/load/load.h"

#include <new>

#include "core/analysis/analyse.h"
#include "core/analysis/range.h"
#include "core/load/intake.h"

namespace jitlens {
namespace {

Result<std::shared_ptr<Recording>> read_batch(Intake& intake, Runtime runtime, const ReadOptions& options,
                                              Progress& progress) {
  Batch& batch = intake.batches().at(runtime);
  std::shared_ptr<Recording> recording = intake.begin_recording(runtime);
  ReadJob job{.recording = *recording, .options = options, .progress = progress, .console_texts = batch.console_texts};
  for (const Reader& reader : batch.runtime->readers) {
    std::vector<Document>& documents = batch.documents_for(reader);
    if (documents.empty()) continue;
    if (const Result<> read = reader.read(documents, job); !read) return fail(read.error());
  }
  if (batch.runtime->finish != nullptr) batch.runtime->finish(job);
  if (progress.cancelled()) return cancellation();
  if (const Result<> kept = options.range ? analysis::keep_only(*recording, *options.range) : Result<>(); !kept)
    return fail(kept.error());
  progress.begin_stage("Looking for causes");
  analysis::analyse(*recording);
  if (progress.cancelled()) return cancellation();
  return recording;
}

}  // namespace

Result<std::shared_ptr<const Recording>> load(const LoadRequest& request, Progress& progress) try {
  Intake intake(all_runtimes(), progress);
  for (const std::filesystem::path& path : request.paths) {
    if (const Result<> added = intake.add_path(path); !added) return fail(added.error());
  }
  for (const PastedText& pasted : request.texts) {
    if (const Result<> added = intake.add_text(pasted.name, pasted.text); !added) return fail(added.error());
  }
  if (intake.batches().empty()) return fail("Name a log to open.");

  std::vector<std::shared_ptr<Recording>> recordings;
  for (const auto& [runtime, batch] : intake.batches()) {
    Result<std::shared_ptr<Recording>> read = read_batch(intake, runtime, request.options, progress);
    if (!read) return fail(read.error());
    recordings.insert(runtime == request.runtime ? recordings.begin() : recordings.end(), std::move(*read));
  }
  if (recordings.size() > 1) recordings.front()->other_runtime = recordings.back();
  return recordings.front();
} catch (const std::bad_alloc&) {
  return fail("There is not enough memory for this input. Record a shorter run, or open fewer logs at once.");
}

}  // namespace jitlens
