#include "core/analysis/lines/line_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "core/analysis/cost.h"
#include "core/analysis/lines/path_matcher.h"
#include "core/analysis/runtime_rules.h"
#include "core/base/regex.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace jitlens::analysis {
namespace {

// These two serve what no entry of a catalogue explains. Healthy programs call libraries and make objects too, so they
// start at a higher share than an entry does.
constexpr catalogue::SlowPath kAnyCall{
    .kind = "library_call",
    .title = "`{function}` spends its time in `{call}`",
    .cause = "The time is inside that call, and not in the code around it. jitlens knows no fault in the call itself.",
    .advice =
        "Call it less often or on less data: keep a result that is needed again, and move out of the loop what "
        "does not change in it.",
    .least_share = 0.2};
constexpr catalogue::SlowPath kAnyAllocation{
    .kind = "allocation",
    .cost = CostKind::Allocation,
    .title = "`{function}` makes many objects",
    .cause = "The time goes into making objects and collecting them again.",
    .advice =
        "Make fewer or smaller ones: fill one object or array again instead of making a new one each time, and "
        "keep none longer than needed, since the collector copies what survives.",
    .least_share = 0.15};

/// The charges that would make one finding.
struct Suspect {
  const catalogue::SlowPath* path = nullptr;
  std::vector<Charge*> charges;
  double ticks = 0;

  void add(Charge* charge) {
    charges.push_back(charge);
    ticks += charge->ticks;
  }
};

bool is_about_objects(const Charge& charge) {
  return charge.cost == CostKind::Allocation || charge.cost == CostKind::GarbageCollection;
}

bool has_entry(const Charge& charge) {
  return charge.path != nullptr && !charge.path->kind.empty() && !charge.path->is_plain_work;
}

std::string call_name(const Recording& recording, const Charge& charge) {
  return charge.call ? recording.rules->name_of_call(recording, recording.profile.stacks[charge.call]) : "";
}

/// The charges' ticks, summed up by a key.
template <typename Key>
std::vector<std::pair<Key, double>> heaviest_first(const std::vector<Charge*>& charges, auto key_of) {
  std::map<Key, double> ticks;
  for (const Charge* charge : charges) ticks[key_of(*charge)] += charge->ticks;
  std::vector<std::pair<Key, double>> sorted(ticks.begin(), ticks.end());
  std::ranges::stable_sort(sorted, std::greater(), &std::pair<Key, double>::second);
  return sorted;
}

double ticks_where(const std::vector<Charge*>& charges, bool catalogue::SlowPath::* flag) {
  double ticks = 0;
  for (const Charge* charge : charges) ticks += charge->path != nullptr && charge->path->*flag ? charge->ticks : 0;
  return ticks;
}

// Where a call into C++ has no frame of its own, each function that it reaches looks like another call.
std::string call_key(const Recording& recording, const Charge& charge) {
  if (!charge.call) return "";
  const StackNode& call = recording.profile.stacks[charge.call];
  return !call.function && contains(call.label, "::") ? "::" : call_name(recording, charge);
}

// A sample can lack the frame of a builtin, so that what the builtin calls seems to be called by the line itself.
void add_calls_that_lost_their_caller(const Recording& recording,
                                      std::map<std::string, std::vector<Charge*>>& by_call) {
  const auto& stacks = recording.profile.stacks;
  std::map<std::string, std::string> callers;
  for (const auto& [call, under_call] : by_call) {
    for (const Charge* charge : under_call) {
      if (!charge->call || !has_entry(*charge)) continue;
      for (StackId frame = charge->stack; frame != charge->call; frame = stacks[frame].parent) {
        if (!stacks[frame].function) callers.emplace(recording.rules->name_of_call(recording, stacks[frame]), call);
      }
    }
  }
  for (const auto& [callee, caller] : callers) {
    const auto lost = by_call.find(callee);
    if (lost == by_call.end() || callee == caller ||
        std::ranges::any_of(lost->second, [](const Charge* charge) { return has_entry(*charge); }))
      continue;
    std::ranges::move(lost->second, std::back_inserter(by_call[caller]));
    by_call.erase(lost);
  }
}

// One cause is one finding. So all the time under one call goes to the entry that has the most of it, and the objects
// that a line makes go with its costliest suspect, unless they dwarf it.
std::vector<Suspect> suspects_of_line(const Recording& recording, const std::vector<Charge*>& charges) {
  constexpr double kLeastPartOfCall = 0.2;
  constexpr double kLeastPartOfObjects = 0.25;
  constexpr double kMostModerateShare = 0.45;
  std::map<std::string, std::vector<Charge*>> by_call;
  for (Charge* charge : charges) by_call[call_key(recording, *charge)].push_back(charge);
  add_calls_that_lost_their_caller(recording, by_call);

  std::vector<Suspect> suspects;
  Suspect objects{.path = &kAnyAllocation};
  for (const auto& [call, under_call] : by_call) {
    const auto entries = heaviest_first<const catalogue::SlowPath*>(
        under_call, [](const Charge& charge) { return has_entry(charge) ? charge.path : nullptr; });
    const auto entry = std::ranges::find_if(entries, [](const auto& one) { return one.first != nullptr; });
    double ticks = 0;
    for (const auto& [path, count] : entries) ticks += count;
    if (ticks_where(under_call, &catalogue::SlowPath::is_loading) > kLeastPartOfCall * ticks) continue;
    const bool is_known = entry != entries.end() && entry->second >= kLeastPartOfCall * ticks;
    const bool is_immoderate = ticks_where(under_call, &catalogue::SlowPath::is_plain_in_moderation) >=
                               kMostModerateShare * recording.profile.program_ticks;
    Suspect suspect{.path = is_known ? entry->first : &kAnyCall};
    for (Charge* charge : under_call) {
      const bool is_unknown_call = is_immoderate || (charge->path == nullptr && charge->cost == CostKind::Library);
      if (is_known ? !call.empty() || has_entry(*charge) : is_unknown_call) {
        suspect.add(charge);
      } else if (is_about_objects(*charge) && (charge->path == nullptr || !charge->path->is_plain_work)) {
        objects.add(charge);
      }
    }
    if (suspect.ticks > 0) suspects.push_back(std::move(suspect));
  }
  const auto costliest = std::ranges::max_element(suspects, {}, &Suspect::ticks);
  if (costliest != suspects.end() && costliest->ticks >= kLeastPartOfObjects * objects.ticks) {
    for (Charge* charge : objects.charges) costliest->add(charge);
  } else if (objects.ticks > 0) {
    suspects.push_back(std::move(objects));
  }
  return suspects;
}

/// The heaviest charge that shows the suspect's own path, and not just one that went along with it.
const Charge& leading_charge(const Suspect& suspect) {
  const auto shows_path = [&](const Charge& charge) {
    return charge.path == suspect.path || (suspect.path == &kAnyCall && charge.cost == CostKind::Library);
  };
  return *std::ranges::max(suspect.charges, {},
                           [&](const Charge* charge) { return std::pair(shows_path(*charge), charge->ticks); });
}

/// A callback that is written on the line that passes it is a part of that line's work.
StackId outermost_on_line(const Recording& recording, StackId frame) {
  // A builtin or two of the runtime's functions may stand between them.
  constexpr int kFarthestCaller = 3;
  const Position line = line_of_frame(recording, frame);
  const auto& stacks = recording.profile.stacks;
  if (line.line == 0) return frame;
  StackId caller = stacks[frame].parent;
  for (int step = 0; caller && step < kFarthestCaller; ++step, caller = stacks[caller].parent) {
    if (stacks[caller].function && line_of_frame(recording, caller) == line) return caller;
  }
  return frame;
}

/// The same slow path on several lines of a function is one finding.
std::vector<Suspect> suspects_by_function(const Recording& recording, Ledger& ledger) {
  // Lines below this cannot add up to a finding, and are most of a large program's.
  constexpr double kLeastShareOfLine = 0.002;
  std::map<std::pair<FunctionId, Position>, Suspect> lines;
  for (Charge& charge : ledger.charges) {
    if (charge.finding || !charge.line || (!charge.call && charge.path == nullptr && !is_about_objects(charge)))
      continue;
    lines[{recording.profile.stacks[outermost_on_line(recording, charge.line)].function,
           line_of_frame(recording, charge.line)}]
        .add(&charge);
  }
  std::map<std::tuple<FunctionId, std::string_view, std::string>, std::vector<Suspect>> groups;
  for (const auto& [place, line] : lines) {
    if (line.ticks < kLeastShareOfLine * recording.profile.program_ticks) continue;
    for (Suspect& suspect : suspects_of_line(recording, line.charges)) {
      const std::string call = suspect.path == &kAnyCall ? call_name(recording, leading_charge(suspect)) : "";
      groups[{place.first, suspect.path->kind, call}].push_back(std::move(suspect));
    }
  }
  std::vector<Suspect> suspects;
  for (const std::vector<Suspect>& group : groups | std::views::values) {
    Suspect& whole = suspects.emplace_back(Suspect{.path = std::ranges::max_element(group, {}, &Suspect::ticks)->path});
    for (const Suspect& part : group) {
      for (Charge* charge : part.charges) whole.add(charge);
    }
  }
  return suspects;
}

/// The user's own line that led into a dependency. None if the frame is the user's.
StackId users_caller(const Recording& recording, StackId frame) {
  const auto is_users = [&](StackId id) {
    const FunctionId function = recording.profile.stacks[id].function;
    return function && recording.functions[function].owner == Owner::User &&
           recording.rules->can_change(recording, function);
  };
  if (is_users(frame)) return {};
  while (frame && !is_users(frame)) frame = recording.profile.stacks[frame].parent;
  return frame;
}

void add_origins(const Recording& recording, const Suspect& suspect, Finding& finding) {
  constexpr std::size_t kMostLines = 5;
  constexpr double kLeastPart = 0.05;
  const auto line_of = [&](const Charge& charge) { return line_of_frame(recording, charge.line); };
  for (const auto& [line, ticks] : heaviest_first<Position>(suspect.charges, line_of) | std::views::take(kMostLines)) {
    if (ticks < kLeastPart * suspect.ticks && !finding.origins.empty()) break;
    const auto on_line = [&, line = line](const Charge* one) { return std::pair(line_of(*one) == line, one->ticks); };
    const StackId frame = std::ranges::max(suspect.charges, {}, on_line)->line;
    const bool has_line = recording.profile.stacks[frame].location.logged.line > 0;
    // Entering or resuming a function is booked to its head, where there is nothing to change.
    const Position at = location_of_frame(recording, frame).logged;
    const bool is_head =
        at.column > 0 && at == recording.functions[recording.profile.stacks[frame].function].location.logged;
    if ((!has_line || is_head) && !finding.origins.empty()) continue;
    finding.origins.push_back({location_of_frame(recording, frame),
                               fmt::format("has {} of the time{}", percent(ticks / recording.profile.program_ticks),
                                           has_line ? "" : ", on a line of this function that the log does not tell")});
    finding.evidence.emplace_back(LinePlace{line});
  }
  finding.location = finding.origins.front().location;
  if (const StackId caller = users_caller(recording, leading_charge(suspect).line))
    finding.origins.push_back({location_of_frame(recording, caller), "is your line that leads there"});
}

void explain_objects(const Recording& recording, const Suspect& suspect, Finding& finding) {
  HashSet<StackId> stacks;
  double collecting = 0;
  for (const Charge* charge : suspect.charges) {
    if (charge->cost != CostKind::GarbageCollection) continue;
    stacks.insert(charge->stack);
    collecting += charge->ticks;
  }
  if (const double share = collecting / recording.profile.program_ticks; share >= 0.01) {
    finding.cause +=
        fmt::format(" Garbage collection is {} of the time, going by how much is allocated here.", percent(share));
  }
  if (suspect.path->cost != CostKind::Allocation) return;
  std::map<std::pair<StackId, std::string_view>, std::uint64_t> bytes;
  for (const Allocation& sample : recording.profile.allocations) {
    if (stacks.contains(sample.stack)) bytes[{sample.stack, sample.class_name}] += sample.bytes;
  }
  std::vector<Allocation> samples;
  samples.reserve(bytes.size());
  for (const auto& [made, count] : bytes)
    samples.push_back({.stack = made.first, .class_name = made.second, .bytes = count});
  std::ranges::stable_sort(samples, std::greater(), &Allocation::bytes);
  if (!samples.empty()) recording.rules->explain_allocations(recording, samples, finding);
}

// Making an object is partly inlined code, whose misses in the processor's cache land on the instructions after it. So
// what a repair may save is all the own code of the lines that allocate, and of the constructors that those call.
std::vector<Charge*> code_around_objects(const Recording& recording, Ledger& ledger, const Suspect& suspect) {
  constexpr double kLeastPart = 0.1;
  std::set<Position> lines;
  const auto line_of = [&](const Charge& charge) { return line_of_frame(recording, charge.line); };
  for (const auto& [line, ticks] : heaviest_first<Position>(suspect.charges, line_of)) {
    if (ticks >= kLeastPart * suspect.ticks && line.line > 0) lines.insert(line);
  }
  std::vector<Charge*> around;
  for (Charge& charge : ledger.charges) {
    if (charge.finding || !charge.line || charge.call || charge.path != nullptr || is_about_objects(charge)) continue;
    const StackNode& frame = recording.profile.stacks[charge.line];
    const bool constructs = recording.functions[frame.function].name.ends_with("::<init>") && frame.parent &&
                            recording.profile.stacks[frame.parent].function;
    if (lines.contains(line_of(charge)) || (constructs && lines.contains(line_of_frame(recording, frame.parent))))
      around.push_back(&charge);
  }
  return around;
}

/// What making the suspect's objects has cost at least, going by their size, where that is known.
double ticks_by_size(const Recording& recording, const Suspect& suspect) {
  // Filling fresh memory is limited by the speed of memory.
  constexpr double kMostBytesPerMicrosecond = 5000;
  if (recording.profile.are_allocations_estimated) return 0;
  HashSet<StackId> stacks;
  for (const Charge* charge : suspect.charges) {
    if (charge->cost == CostKind::GarbageCollection) stacks.insert(charge->stack);
  }
  double bytes = 0;
  for (const Allocation& sample : recording.profile.allocations)
    bytes += stacks.contains(sample.stack) ? static_cast<double>(sample.bytes) : 0;
  return CostScale(recording.profile).ticks_in(bytes / kMostBytesPerMicrosecond);
}

Finding finding_of(const Recording& recording, const Suspect& suspect) {
  const catalogue::SlowPath& path = *suspect.path;
  const Charge& leader = leading_charge(suspect);
  const StackNode& frame = recording.profile.stacks[outermost_on_line(recording, leader.line)];
  const std::string call = call_name(recording, leader);
  const std::vector<std::string> caught =
      path.source.empty() ? std::vector<std::string>()
                          : source_match(recording, path, leader.line).value_or(std::vector<std::string>());
  const std::string blamed = path.blames != nullptr ? path.blames(recording, leader.line) : "";
  const auto filled_as = [&](std::string_view text, auto written) {
    std::string whole = replace_all(text, "{function}", recording.rules->name_of_call(recording, frame));
    whole = replace_all(replace_all(whole, "{call}", call), "{blamed}", written(blamed));
    for (std::size_t group = 1; group < caught.size(); ++group)
      whole = replace_all(whole, fmt::format("{{{}}}", group), written(caught[group]));
    return whole;
  };
  // A backtick of the source would end the code that it stands in.
  const auto filled = [&](std::string_view text) {
    return filled_as(text, [](const std::string& code) { return replace_all(code, "`", "'"); });
  };
  Finding finding{.kind = path.kind,
                  .subject = &path == &kAnyCall ? call : "",
                  .title = filled(path.title),
                  .cause = filled(path.cause),
                  .advice = filled(path.advice),
                  .function = frame.function,
                  .is_ceiling = true};
  add_origins(recording, suspect, finding);
  if (!path.declaration.empty()) {
    const Position used = finding.location.shown();
    const auto declared = nearest_match(recording, used, filled_as(path.declaration, Regex::escaped));
    if (declared && declared->line != used.line)
      finding.origins.insert(finding.origins.begin(), {{.logged = *declared}, "is where to change it"});
  }
  if (const FunctionId culprit = path.culprit != nullptr ? path.culprit(recording, leader.line) : FunctionId())
    finding.origins.insert(finding.origins.begin(), {recording.functions[culprit].location, "is where to change it"});
  explain_objects(recording, suspect, finding);
  return finding;
}

}  // namespace

void add_line_findings(const Recording& recording, Ledger& ledger, std::vector<Finding>& findings) {
  // What happens once, such as loading a module or the first line of output, can be much of a very short run.
  constexpr double kLeastMicroseconds = 40'000;
  const CostScale scale(recording.profile);
  if (!scale.can_rank()) return;
  for (const Suspect& suspect : suspects_by_function(recording, ledger)) {
    const double least_ticks =
        std::max(suspect.path->least_share * recording.profile.program_ticks, scale.ticks_in(kLeastMicroseconds));
    const bool makes_objects = suspect.path->cost == CostKind::Allocation;
    double sure_ticks =
        std::max(suspect.ticks, makes_objects && scale.matters(suspect.ticks) ? ticks_by_size(recording, suspect) : 0);
    if (sure_ticks < least_ticks) continue;
    Suspect whole = suspect;
    if (makes_objects) {
      for (Charge* charge : code_around_objects(recording, ledger, suspect)) whole.add(charge);
    }
    sure_ticks = std::min(sure_ticks, whole.ticks);
    if (sure_ticks < least_ticks || !scale.matters(sure_ticks)) continue;
    // The severity still goes by how far the finding is from not being listed.
    scale.rate(findings.emplace_back(finding_of(recording, suspect)), whole.ticks,
               least_ticks * whole.ticks / sure_ticks);
    if (suspect.path->is_optional) findings.back().severity = Severity::Low;
    for (Charge* charge : whole.charges) charge->finding = FindingId(findings.size() - 1);
  }
}

}  // namespace jitlens::analysis
