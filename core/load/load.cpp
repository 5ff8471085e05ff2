#include "core/load/load.h"

#include <new>

#include "core/analysis/analyse.h"
#include "core/hotspot/readers.h"
#include "core/load/intake.h"
#include "core/load/readers.h"

namespace jitlens {
namespace {

Result<> read_inputs(const LoadRequest& request, Recording& recording, Progress& progress) {
  Intake intake(recording, progress);
  for (const std::filesystem::path& path : request.paths) {
    if (Result<> added = intake.add_path(path); !added) return added;
  }
  for (const PastedText& pasted : request.texts) {
    if (Result<> added = intake.add_text(pasted.name, pasted.text); !added) return added;
  }
  if (recording.inputs.empty()) return fail("Name a log to open.");

  ReadJob job{.recording = recording,
              .options = request.options,
              .progress = progress,
              .console_texts = intake.console_texts()};
  for (const Reader& reader : all_readers()) {
    std::vector<Document>& documents = intake.documents_for(reader);
    if (documents.empty() || reader.runtime != recording.runtime) continue;
    if (Result<> read = reader.read(documents, job); !read) return read;
  }
  if (recording.runtime == Runtime::HotSpot) hotspot::finish_reading(job);
  return {};
}

}  // namespace

Result<std::shared_ptr<const Recording>> load(const LoadRequest& request, Progress& progress) try {
  auto recording = std::make_shared<Recording>();
  if (const Result<> read = read_inputs(request, *recording, progress); !read) return fail(read.error());
  if (progress.cancelled()) return cancellation();
  progress.begin_stage("Looking for causes");
  analysis::analyse(*recording);
  if (progress.cancelled()) return cancellation();
  return recording;
} catch (const std::bad_alloc&) {
  return fail("There is not enough memory for this input. Record a shorter run, or open fewer logs at once.");
}

}  // namespace jitlens
