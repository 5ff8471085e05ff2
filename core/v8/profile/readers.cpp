#include "core/v8/profile/readers.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/v8/profile/profile_functions.h"
#include "core/v8/profile/profile_json.h"
#include "core/v8/profile/profile_ticks.h"
#include "core/v8/ticks/start_up.h"

namespace jitlens::v8 {
namespace {

Result<CpuProfile> read_cpu_profile(const Document& document, Recording& recording) {
  if (document.contents.size() > kCpuProfileBytes) {
    return fail("{} is larger than {}. Profile a shorter run.", document.name, byte_size(kCpuProfileBytes));
  }
  Result<std::string> text = document.contents.read_all();
  if (!text) return fail(text.error());
  Result<CpuProfile> profile = parse_cpu_profile(std::move(*text));
  if (!profile) return fail("{} cannot be used: {}. Save the profile again.", document.name, profile.error().message);
  const auto report = [&](std::string_view kind, std::string_view what) {
    recording.problems.add(kind, fmt::format("{} {}", after_last(document.name, '/'), what));
  };
  recording.complete &= !profile->cut;
  if (profile->cut) report("truncated", "is cut, so some of its samples or their times are lost.");
  if (profile->damaged) report("bad_record", "has nodes or samples outside its call tree, which were left out.");
  if (profile->samples.empty() && !profile->cut) report("no_samples", "has no samples. Profile a longer run.");
  return profile;
}

Time logged_time_in_functions(const Profile& profile) {
  IdVector<StackId, char> in_function;
  for (const StackNode& node : profile.stacks) {
    in_function.add(static_cast<char>(node.function || (node.parent && in_function[node.parent] != 0)));
  }
  return profile.interval * std::ranges::count_if(profile.ticks, [&](const Tick& tick) {
           return tick.stack && in_function[tick.stack] != 0 && tick.activity < Activity::Logging;
         });
}

Time sampled_time_in_functions(const CpuProfile& profile) {
  return profile.interval.value_or(Profile().interval) *
         std::ranges::count_if(profile.samples,
                               [&](const ProfileSample& sample) { return profile.nodes[sample.node].line > 0; });
}

// A log and a profile share no clock, so nothing tells which samples repeat which ticks: only one of the two can count.
// The log's ticks know tiers and sites, and win unless they miss most of the time, as when --cpu-prof silenced them.
bool keeps_logged_ticks(const std::vector<CpuProfile>& profiles, Recording& recording) {
  if (recording.profile.ticks.empty()) return false;
  Time sampled = 0;
  for (const CpuProfile& profile : profiles) sampled += sampled_time_in_functions(profile);
  const bool keeps = 2 * logged_time_in_functions(recording.profile) >= sampled;
  recording.problems.add("two_profiles", keeps ? "Time is measured by the log's own ticks. The CPU profile's samples "
                                                 "are not counted on top; open it alone to see them."
                                               : "Time is measured by the CPU profile. The log's own ticks cover much "
                                                 "less of the program, and are not counted on top.");
  return keeps;
}

Result<> read_cpu_profiles(std::span<Document> documents, ReadJob& job) {
  Recording& recording = job.recording;
  job.progress.begin_stage("Reading the CPU profile", documents.size());
  std::vector<CpuProfile> profiles;
  for (const Document& document : documents) {
    Result<CpuProfile> profile = read_cpu_profile(document, recording);
    if (!profile) return fail(profile.error());
    if (job.progress.cancelled()) return cancellation();
    recording.add_count(recording.maps ? "sample" : "tick", "Samples", profile->samples.size());
    profiles.push_back(std::move(*profile));
    job.progress.advance(1);
  }
  if (keeps_logged_ticks(profiles, recording)) return {};

  ProfileFunctions known(recording);
  std::vector<IdVector<ProfileNodeId, FunctionId>> functions(profiles.size());
  for (std::size_t index = 0; index < profiles.size(); ++index) {
    for (const ProfileNode& node : profiles[index].nodes) functions[index].add(known.function_of(node));
  }
  known.read_sources(job.options);

  recording.profile = {.interval = profiles.front().interval.value_or(Profile().interval)};
  ProfileTicks ticks(recording);
  for (std::size_t index = 0; index < profiles.size(); ++index) {
    const std::string_view name = recording.strings.intern(after_last(documents[index].name, '/'));
    ticks.add(profiles[index], functions[index], recording.runs.add({.name = name, .end = profiles[index].end}));
    const Time interval = profiles[index].interval.value_or(recording.profile.interval);
    if (std::max(interval, recording.profile.interval) > 2 * std::min(interval, recording.profile.interval)) {
      recording.problems.add("sampling_rates",
                             "The profiles were sampled at different rates, and each sample counts the same. Open them "
                             "one by one for true shares.");
    }
  }
  known.resolve();
  mark_start_up(recording);
  return {};
}

}  // namespace

std::vector<Reader> profile_readers() {
  return {{.format = "CPU profile", .runtime = Runtime::V8, .recognises = is_cpu_profile, .read = read_cpu_profiles}};
}

}  // namespace jitlens::v8
