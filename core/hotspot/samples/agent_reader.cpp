#include <fmt/format.h>

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/hotspot/model/jvm_names.h"
#include "core/hotspot/model/jvm_tables.h"
#include "core/hotspot/readers.h"
#include "core/hotspot/samples/agent_frames.h"
#include "core/hotspot/samples/attached_vm.h"

namespace jitlens::hotspot {
namespace {

constexpr std::uint64_t kMostSampleBytes = 2048 * limits::kMebibyte;
// A record of a few bytes can stand for many ticks and frames, but only in a damaged file do all of them.
constexpr std::uint64_t kMostTicksPerByte = 16;
constexpr std::uint64_t kTicksInAnyFile = 100'000;
constexpr std::uint64_t kMostSampledFramesPerByte = 512;

Activity activity_of(agent::Role role) {
  switch (role) {
    case agent::Role::Program:
      return Activity::Program;
    case agent::Role::Collector:
      return Activity::GarbageCollection;
    case agent::Role::Compiler:
      return Activity::Compiling;
    case agent::Role::Recorder:
      return Activity::Logging;
    case agent::Role::Other:
      break;
  }
  return Activity::Native;
}

/// Adds the events of one file to the profile.
class AgentEvents {
 public:
  AgentEvents(Recording& recording, RunId run, const agent::SampleFile& file)
      : recording_(recording),
        run_(run),
        file_(file),
        builder_(recording, run),
        frames_(recording, run, file),
        shift_(std::max<Time>(file.start - recording.jvm->runs[run].start_ms * 1000, 0)),
        ticks_left_(kTicksInAnyFile + kMostTicksPerByte * file.records.size()),
        frames_left_(kMostSampledFramesPerByte * file.records.size()) {}

  /// False if the file stands for more than one of its size can.
  bool add(const agent::FileEvent& event) {
    const Time time = event.time + shift_;
    if (event.kind == agent::Record::Pause) {
      recording_.profile.pauses.push_back({.run = run_, .begin = time, .length = event.length});
      return true;
    }
    if (event.kind == agent::Record::Wait) {
      const Tick idle{
          .time = time + event.length, .thread = builder_.thread(kNoThread, "Waiting"), .activity = Activity::Idle};
      return add_ticks(idle, event.length, {});
    }
    const std::span<const SampledFrame> frames = frames_.of(event);
    if (frames.size() > frames_left_) return false;
    frames_left_ -= frames.size();
    const agent::FileThread& thread = file_.threads.at(event.thread);
    Tick tick{.time = time, .thread = builder_.thread(event.thread, thread.name), .activity = activity_of(thread.role)};
    if (event.kind == agent::Record::Allocation) {
      add_allocation(tick, event, frames);
      return true;
    }
    if (std::ranges::any_of(frames, [](const SampledFrame& frame) { return static_cast<bool>(frame.method); })) {
      java_time_ += static_cast<double>(event.length);
      if ((event.flags & agent::kLacksOuterFrames) != 0) rootless_time_ += static_cast<double>(event.length);
    }
    if ((event.flags & agent::kInAgent) != 0) tick.activity = Activity::Logging;
    if (!frames.empty() && event.stack.back().position <= Tick::kLastOffset)
      tick.set_code(interrupted_code(event), static_cast<std::uint32_t>(event.stack.back().position));
    return add_ticks(tick, event.length, frames);
  }

  void finish() {
    constexpr double kShareWorthTelling = 0.02;
    builder_.finish();
    for (const auto& [compile_id, code] : file_.code) {
      if (const CompilationId id = jvm::find_compilation(recording_, run_, compile_id))
        recording_.jvm->compilations[id].machine_code = recording_.strings.keep(code.code.bytes);
    }
    if (rootless_time_ <= kShareWorthTelling * java_time_) return;
    recording_.problems.add(
        ProblemKind::DeepStacks,
        fmt::format("{} of a JVM's samples lack their outer frames, so the totals of those callers are too low. That "
                    "happens past {} frames, and in a virtual thread that has waited.",
                    percent(rootless_time_ / java_time_), grouped(agent::kMostFrames)));
  }

 private:
  /// The agent numbers threads from 1.
  static constexpr std::uint64_t kNoThread = 0;

  CompilationId interrupted_code(const agent::FileEvent& event) const {
    if (event.stack.back().type != agent::FrameType::Compiled) return {};
    return jvm::find_compilation(recording_, run_, event.stack.back().compile_id);
  }

  void add_allocation(const Tick& tick, const agent::FileEvent& event, std::span<const SampledFrame> frames) {
    if (frames.empty()) return;
    std::string_view descriptor = event.object_class;
    if (take_prefix(descriptor, "L")) take_suffix(descriptor, ";");
    const std::string name = jvm::recorded_class_name(jvm::from_modified_utf8(descriptor));
    recording_.profile.allocations.push_back({.time = tick.time,
                                              .thread = tick.thread,
                                              .stack = builder_.stack_of(frames),
                                              .class_name = recording_.strings.intern(name),
                                              .bytes = event.bytes});
  }

  /// As many as fit into the `length` that ends at the tick's time. What is left over counts towards the thread's next.
  bool add_ticks(Tick tick, Time length, std::span<const SampledFrame> frames) {
    Profile& profile = recording_.profile;
    Time& owed = owed_.try_emplace(tick.thread, profile.interval / 2).first.value();
    owed += length;
    const auto count = static_cast<std::uint64_t>(owed / profile.interval);
    owed %= profile.interval;
    if (count > ticks_left_) return false;
    ticks_left_ -= count;
    if (count == 0) return true;
    builder_.add_tick(tick, frames);
    tick = profile.ticks.back();
    for (std::uint64_t added = 1; added < count; ++added) {
      tick.time = std::max<Time>(tick.time - profile.interval, 0);
      profile.ticks.push_back(tick);
    }
    return true;
  }

  Recording& recording_;
  RunId run_;
  const agent::SampleFile& file_;
  SampleBuilder builder_;
  AgentFrames frames_;
  Time shift_;  // From the start of the run to that of the file.
  std::uint64_t ticks_left_;
  std::uint64_t frames_left_;
  HashMap<ThreadId, Time> owed_;
  double java_time_ = 0;
  double rootless_time_ = 0;
};

void report_gaps(Recording& recording, std::string_view name, const agent::SampleFile& file, bool is_damaged) {
  if (is_damaged) {
    recording.complete = false;
    recording.problems.add(ProblemKind::BadRecord,
                           fmt::format("{} is damaged, so some of its samples are lost.", name));
  } else if (!file.has_end) {
    recording.problems.add(
        ProblemKind::Truncated,
        fmt::format("{} ends early: its JVM was killed or still runs, or sampling had to stop. Later time is missing.",
                    name));
  }
  if (file.lost > 0) {
    recording.problems.add(
        ProblemKind::TooLarge,
        fmt::format("{} lacks {}, which came faster than they could be written.", name, counted(file.lost, "sample")));
  }
}

Result<> read_sample_file(Document& document, ReadJob& job) {
  Recording& recording = job.recording;
  const std::string_view name = after_last(document.name, '/');
  if (document.contents.size() > kMostSampleBytes)
    return fail("{} goes past the limit of 2 GiB for a JVM's samples. Record a shorter run.", document.name);
  const Result<std::string> bytes = document.contents.read_all();
  if (!bytes) return fail(bytes.error());
  const Result<agent::SampleFile> file = agent::SampleFile::parse(*bytes);
  if (!file) return fail("{} {}", document.name, file.error().message);
  if (file->interval == 0) {
    report_gaps(recording, name, *file, true);
    return {};
  }
  const RunId run = run_of_jvm(recording, document, file->process, file->start / 1000);
  if (std::ranges::count(recording.profile.threads, run, &SampledThread::run) > 0) {
    recording.problems.add(ProblemKind::TwoProfiles,
                           fmt::format("{} is left out, since another input has samples of the same JVM.", name));
    return {};
  }
  if (recording.profile.ticks.empty()) recording.profile.interval = file->interval;
  if (file->attached_vm && recording.jvm->runs[run].source == JvmSource::Other)
    describe_attached_vm(recording, run, *file, *file->attached_vm);
  AgentEvents events(recording, run, *file);
  agent::EventCursor cursor(*file);
  const agent::FileEvent* event = cursor.next();
  while (event != nullptr && !job.progress.cancelled() && events.add(*event)) event = cursor.next();
  if (job.progress.cancelled()) return cancellation();
  events.finish();
  report_gaps(recording, name, *file, file->is_damaged || cursor.met_damage() || event != nullptr);
  return {};
}

Result<> read_sample_files(std::span<Document> documents, ReadJob& job) {
  job.progress.begin_stage("Reading samples", total_size(documents));
  const std::size_t before = job.recording.profile.ticks.size();
  for (Document& document : documents) {
    if (Result<> read = read_sample_file(document, job); !read) return read;
    job.progress.advance(document.contents.size());
  }
  job.recording.add_count("sample", "Samples", job.recording.profile.ticks.size() - before);
  return {};
}

}  // namespace

Reader agent_reader() {
  return {.format = "JVM samples",
          .is_profile = true,
          .medium = io::Medium::Binary,
          .recognises = [](std::string_view head) { return head.starts_with(agent::kMagic); },
          .read = read_sample_files};
}

}  // namespace jitlens::hotspot
