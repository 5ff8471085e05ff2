#include "core/hotspot/readers.h"

#include <algorithm>

#include "core/hotspot/draft_tree.h"
#include "core/hotspot/replay_reader.h"
#include "core/hotspot/text/text_reader.h"
#include "core/hotspot/xml/xml_reader.h"
#include "core/model/jvm_tables.h"
#include "core/sources/java/attach_classes.h"

namespace jitlens::hotspot {

std::vector<Reader> log_readers() {
  return {xml_reader(), replay_reader(), text_reader()};
}

void finish_reading(ReadJob& job) {
  Recording& recording = job.recording;
  const JvmDetails& jvm = jvm::details(recording);
  const auto is_log = [](const JvmRun& run) { return run.source == JvmSource::Xml || run.source == JvmSource::Text; };
  if (std::ranges::any_of(jvm.runs, is_log)) count_compilations(recording);
  job.progress.begin_stage("Finding classes");
  sources::attach_classes(recording, job.options, job.progress);
}

}  // namespace jitlens::hotspot
