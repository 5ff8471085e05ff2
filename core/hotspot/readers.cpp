#include "core/hotspot/readers.h"

#include "core/hotspot/draft_tree.h"
#include "core/hotspot/replay_reader.h"
#include "core/hotspot/text/text_reader.h"
#include "core/hotspot/xml/xml_reader.h"
#include "core/model/graph_index.h"
#include "core/model/jvm_tables.h"
#include "core/sources/java/attach_classes.h"

namespace jitlens::hotspot {

std::vector<Reader> log_readers() {
  return {xml_reader(), replay_reader(), text_reader()};
}

void finish_reading(ReadJob& job) {
  Recording& recording = job.recording;
  jvm::details(recording);
  if (jvm::has_log(recording)) count_compilations(recording);
  if (recording.graphs) recording.graphs->note_methods(recording);
  job.progress.begin_stage("Finding classes");
  sources::attach_classes(recording, job.options, job.progress);
}

}  // namespace jitlens::hotspot
