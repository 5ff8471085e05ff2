#include "core/v8/readers.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/v8/log_file.h"
#include "core/v8/model/map_table.h"
#include "core/v8/originals.h"

namespace jitlens::v8 {
namespace {

bool is_v8_log(std::string_view head) {
  if (trim(head).starts_with("v8-version,")) return true;
  // Without its start, or after a shell's prompt, it is still mostly records.
  int balance = 0;
  RecordStore store;
  while (!head.empty()) {
    const Record record = parse_record(take_until(head, '\n'), store);
    balance += is_known(record) ? 1 : std::holds_alternative<BadRecord>(record) ? -1 : 0;
  }
  return balance > 0;
}

void report_missing_flags(const Totals& totals, Problems& problems) {
  const auto missing = [&](std::string_view what, std::string_view flag) {
    problems.add(ProblemKind::MissingFlag,
                 fmt::format("The log has no {}. Record with `{}`, or with `jitlens record`.", what, flag));
  };
  if (totals.ics == 0) missing("inline caches, so no access is coloured", "--log-ic");
  if (totals.maps == 0) missing("maps, so shapes are counted but not described", "--log-maps");
  if (totals.maps > 0 && totals.described_maps == 0)
    missing("map details, so shapes are counted but not described", "--log-maps-details");
  if (totals.ticks == 0 && !totals.profiled) missing("ticks, so nothing is ranked by time", "--prof");
}

Result<> read_logs(std::span<Document> documents, ReadJob& job) {
  Recording& recording = job.recording;
  job.progress.begin_stage("Reading the V8 log", total_size(documents));

  MapTable::add_to(recording, parse_map_text);
  LogState state{.recording = recording,
                 .options = job.options,
                 .scripts = {recording, job.options},
                 .sites = SiteTable(recording)};
  for (const Document& document : documents) {
    state.scripts.set_input(document.path);
    if (const Result<> read = read_log_file(document, state, job); !read)
      return fail("{}: {}", document.name, read.error().message);
  }
  job.progress.begin_stage("Reading source maps");
  state.scripts.finish();
  resolve_originals(recording);
  finish_profile(state);
  recording.shapes.resize(recording.maps->entries.size());

  recording.add_count("ic", "Inline cache misses", state.totals.ics);
  recording.add_count("deopt", "Deopts", recording.deopts.size());
  recording.add_count("map_create", "Shapes made", state.totals.maps);
  recording.add_count("tick", "Ticks", state.totals.ticks);
  if (state.totals.unplaced_ics > 0) {
    recording.problems.add(
        ProblemKind::NoPosition,
        fmt::format("V8 logged no position for {} in optimised code that could belong to several sites, so those sites "
                    "may have seen more shapes than they show. Node 26 logs the positions.",
                    counted(state.totals.unplaced_ics, "cache miss", "cache misses")));
  }
  state.totals.profiled |= std::ranges::any_of(recording.inputs, &InputFile::is_profile);
  // A log that met its limit lacks what came later, whatever its flags.
  if (std::ranges::count(recording.problems.all(), ProblemKind::TooLarge, &Problem::kind) == 0)
    report_missing_flags(state.totals, recording.problems);
  return {};
}

}  // namespace

std::vector<Reader> readers() {
  return {{.format = "V8 log", .recognises = is_v8_log, .read = read_logs},
          profile_reader(),
          graph_reader(),
          trace_text_reader()};
}

}  // namespace jitlens::v8
