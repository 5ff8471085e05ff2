#include "core/v8/run_reader.h"

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/v8/log/deopt_reader.h"
#include "core/v8/ticks/interval.h"
#include "core/v8/ticks/start_up.h"
#include "core/v8/ticks/wasm_owners.h"

namespace jitlens::v8 {
namespace {

// V8's TickSample::kMaxFramesCount.
constexpr std::size_t kMostLoggedFrames = 255;

void report_left_out(LeftOutRecord what, Recording& recording) {
  if (what == LeftOutRecord::Nothing) return;
  if (what == LeftOutRecord::Repeats) {
    recording.problems.add(ProblemKind::Thinned,
                           "Some places missed their caches or made shapes so often that only a part of that was "
                           "logged. Counts of misses and shapes are too low, and a site may lack its last state. "
                           "`jitlens record --full` logs all.");
    return;
  }
  // Otherwise the recording's manifest has said so.
  if (std::exchange(recording.complete, false))
    recording.problems.add(ProblemKind::TooLarge,
                           "The log passed the `--max-size` of its recording, and lacks the rest.");
}

}  // namespace

RunReader::RunReader(LogState& state, const Document& document)
    : state_(state),
      files_(state.options, document.path),
      run_(state.recording.runs.add({.name = state.recording.strings.intern(after_last(document.name, '/'))})),
      codes_(state.recording, state.scripts, run_),
      maps_(state.recording, run_),
      ticks_(codes_) {
  state.recording.maps->runs.add({.log = document.contents});
}

void RunReader::apply(const Record& record, std::string_view line, std::uint64_t line_offset) {
  Totals& totals = state_.totals;
  std::visit(Overloaded{[&](const IcRecord& ic) { add_ic(ic); },
                        [&](const MapCreateRecord& map) {
                          ++totals.maps;
                          maps_.create(map);
                        },
                        [&](const MapDetailsRecord& map) {
                          totals.described_maps += map.text.empty() ? 0 : 1;
                          ticks_.note_map_text(map.time, map.text.size());
                          maps_.describe(map, line_offset + (line.size() - map.text.size()));
                        },
                        [&](const MapEventRecord& event) {
                          const CodeOffset at = codes_.find(event.origin.pc);
                          if (at) ticks_.note_logging(codes_.function_of(at.code), event.time);
                          maps_.add_event(event, codes_.locate(at, event.origin));
                        },
                        [&](const CodeRecord& code) {
                          pass_time(code.time);
                          codes_.add_code(code);
                          ticks_.note_code(code);
                        },
                        [&](const TickRecord& tick) {
                          ++totals.ticks;
                          totals.cut_stacks += tick.frames.size() >= kMostLoggedFrames ? 1 : 0;
                          pass_time(tick.time);
                          ticks_.add_tick(tick);
                        },
                        [&](const DeoptRecord& deopt) {
                          pass_time(deopt.time);
                          add_deopt(deopt, run_, codes_, state_.scripts, state_.recording);
                        },
                        [&](const ProfilerRecord& profiler) {
                          totals.profiled = is_profiled_ = true;
                          ticks_.set_asked_interval(profiler.interval);
                        },
                        [&](const SourceInfoRecord& info) { codes_.add_source_info(info); },
                        [&](const FeedbackRecord& feedback) { calls_.add_vector(feedback); },
                        [&](const ScriptRecord& script) { codes_.add_script(script); },
                        [&](const MoveRecord& moved) { move(moved); },
                        [&](const DisabledRecord& disabled) { codes_.add_disabled(disabled); },
                        [&](const LibraryRecord& library) { ticks_.add_library(library); },
                        [&](const VersionRecord& version) { set_version(version); },
                        [&](LeftOutRecord what) {
                          ticks_.note_pause(what != LeftOutRecord::Nothing);
                          if (what != LeftOutRecord::Repeats || !std::exchange(is_thinned_, true))
                            report_left_out(what, state_.recording);
                        },
                        [&](EndRecord) { has_ended_ = true; }, [](const auto&) {}},
             record);
}

void RunReader::set_version(const VersionRecord& record) {
  has_version_ = true;
  std::string_view numbers = record.numbers;
  if (state_.recording.version.empty()) state_.recording.version = replace_all(numbers, ",", ".");
  const unsigned major = take_integer<unsigned>(numbers).value_or(0);
  ticks_.set_major_version(major);
  calls_.set_major_version(major);
  closes_log_ = !record.embedder.empty();
  // Chromium, which names no embedder, compresses pointers.
  if (record.embedder.empty()) state_.recording.maps->runs[run_].word_bytes = 4;
}

SiteId RunReader::site_of(const IcRecord& record, CodeOffset at) {
  SiteTable& sites = state_.sites;
  if (!at || !is_optimised(codes_[at.code].tier)) return sites.site_at(codes_.locate(at, record.origin), record.kind);
  const auto [known, is_new] = sites_in_optimised_code_.try_emplace({at.code, at.offset, record.kind});
  if (is_new) {
    const SourcePoint point = codes_.locate(at, record.origin);
    known.value() = point.function && point.position.line == 0 ? sites.site_by_key(point.function, record)
                                                               : sites.site_at(point, record.kind);
  }
  return known->second;
}

void RunReader::add_ic(const IcRecord& record) {
  ++state_.totals.ics;
  pass_time(record.time);
  RecentSite& recent = recent_site(record.origin.pc);
  if (recent.origin != record.origin || recent.kind != record.kind || !codes_.holds(recent.code, record.origin.pc)) {
    const CodeOffset at = codes_.find(record.origin.pc);
    recent = {record.origin, at.code, at ? codes_.function_of(at.code) : FunctionId(), site_of(record, at),
              record.kind};
  }
  ticks_.note_logging(recent.function, record.time);
  if (recent.site) {
    state_.sites.add(record, recent.site, maps_.shape_at(record.map), run_);
    // An earlier miss still says what the site has seen, but its time is not that of the range.
    if (const std::optional<TimeRange>& range = state_.options.range; !range || range->includes(record.time))
      ++state_.recording.sites[recent.site].records;
  } else {
    ++state_.totals.unplaced_ics;
  }
}

void RunReader::move(const MoveRecord& record) {
  switch (record.what) {
    case MoveRecord::What::Code:
      codes_.move_code(record.from, record.to);
      break;
    case MoveRecord::What::Function:
      codes_.move_function(record.from, record.to);
      break;
    case MoveRecord::What::Map:
      maps_.move(record.from, record.to);
      break;
  }
}

void RunReader::finish() {
  Recording& recording = state_.recording;
  state_.scripts.prepare_meanwhile();
  recording.runs[run_].end = end_;
  recording.lacks_closing_record |= closes_log_ && is_profiled_ && !has_ended_;
  maps_.finish();
  name_inlined_frames(run_, codes_, recording);
  const RawProfile profile = ticks_.finish();
  recording.maps->runs[run_].function_by_code = codes_.finish();
  state_.sites.end_run(state_.scripts);
  state_.threads.push_back(add_to_profile(profile, run_, codes_, state_.sites, files_, state_.totals.bytes, recording));
  calls_.finish(profile, state_.threads.back().samples);
}

void finish_profile(LogState& state) {
  // A few cut stacks change no ranking, so they are reported only past one in a hundred.
  constexpr std::uint64_t kTicksPerNoticeableCut = 100;
  Profile& profile = state.recording.profile;
  profile.interval = settle_interval(state.threads);
  for (const LoggedThread& thread : std::exchange(state.threads, {}))
    profile.ticks.insert(profile.ticks.end(), thread.samples.begin(), thread.samples.end());
  give_wasm_to_callers(state.recording);
  if (!state.recording.is_window) mark_start_up(state.recording);
  if (state.totals.cut_stacks * kTicksPerNoticeableCut > state.totals.ticks) {
    state.recording.problems.add(ProblemKind::DeepStacks,
                                 fmt::format("V8 logs only the innermost {} frames of a stack, and {} had more. The "
                                             "callers further out lack those ticks in their total time.",
                                             kMostLoggedFrames, counted(state.totals.cut_stacks, "tick")));
  }
}

}  // namespace jitlens::v8
