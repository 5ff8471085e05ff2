#include <oneapi/tbb/parallel_for_each.h>

#include <algorithm>
#include <span>

#include "core/analysis/cost.h"
#include "core/analysis/heat.h"
#include "core/analysis/lines/path_matcher.h"
#include "core/base/text.h"
#include "core/v8/analysis/cause_origins.h"
#include "core/v8/analysis/cause_wording.h"
#include "core/v8/analysis/findings.h"
#include "core/v8/analysis/side_effects.h"
#include "core/v8/ticks/native_names.h"

namespace jitlens::analysis {
namespace {

// Bounds the work on a large program; sites past it are too cold to change the order of the findings.
constexpr std::size_t kSitesExplained = 400;

// Of a site's ticks, those that were not in its own code.
struct CalledTicks {
  std::uint32_t all = 0;
  std::uint32_t native = 0;   // The rest were in builtins.
  std::uint32_t stalled = 0;  // In neither of those.
};

// The runtime's work for one access takes microseconds, so a row of ticks that all lie in it can be the thread waiting,
// for the disk or for memory. One stall proves nothing, and so each site loses its longest row.
void discount_stalls(const Profile& profile, IdVector<SiteId, CalledTicks>& called) {
  constexpr std::uint32_t kShortestStall = 4;
  // A longer row is a loop that does nothing else.
  constexpr Time kLongestStall = 100'000;
  StackId stack;
  std::uint32_t row = 0;
  for (const Tick& tick : profile.ticks) {
    row = std::exchange(stack, tick.stack) == tick.stack ? row + 1 : 1;
    if (row < kShortestStall || row * profile.interval > kLongestStall || !stack) continue;
    const StackNode& leaf = profile.stacks[stack];
    if (leaf.site && v8::is_native(leaf.label))
      called[leaf.site].stalled = std::min(std::max(called[leaf.site].stalled, row), called[leaf.site].native);
  }
  for (CalledTicks& ticks : called) {
    ticks.all -= ticks.stalled;
    ticks.native -= ticks.stalled;
  }
}

struct SlowSite {
  SiteId id;
  double cost = 0;
  std::optional<ShapeCause> cause;
};

// A function that V8 optimised as a whole ran often. One that has only a long loop may be top-level code.
bool ran_often(const Recording& recording, const Function& function) {
  return std::ranges::any_of(function.compilations, [&](CompilationId id) {
    return is_optimised(recording.compilations[id].tier) &&
           (!recording.compilations[id].osr || function.name != kTopLevelName);
  });
}

double cost_of(const Recording& recording, const CostScale& scale, const Site& site, CalledTicks called) {
  // The time of a miss is booked as logging, so it is estimated.
  constexpr double kMissMicroseconds = 0.2;
  // Optimised code tells a few shapes apart inline, so most of such a site's time is the access itself.
  constexpr double kWasteWhenPolymorphic = 0.25;
  // A run that is too short to measure costs still shows a site that several of its few ticks fell on.
  constexpr std::uint32_t kFewestTicksInAShortRun = 5;
  const double misses = scale.ticks_in(site.records * kMissMicroseconds);
  // A healthy site is slow only while the runtime moves its objects to a newer shape.
  if (health_of(site) <= Health::Good)
    return misses + called.native > 1 && retired_shape_at(recording, site) ? misses + called.native : 0;
  const bool has_builtin = calls_builtin(site, cache_state(site));
  const double outside = called.all;
  const double own = site.ticks - called.stalled - outside;
  // Optimised code can go round a red cache, as `for...in` does, and then never calls its builtin.
  const double own_waste =
      has_builtin && cache_state(site) != SiteState::Homomorphic ? std::min(own, outside) : kWasteWhenPolymorphic * own;
  const double cost = outside + own_waste + misses;
  if (scale.can_rank()) return cost;
  if (!recording.profile.ticks.empty()) return cost >= kFewestTicksInAShortRun ? cost : 0;
  // Without any ticks, each slow site in a function that ran often counts as one.
  return has_builtin && ran_often(recording, recording.functions[site.function]) ? 1 + misses : 0;
}

std::vector<SlowSite> costliest_sites(const Recording& recording, const CostScale& scale,
                                      const HashSet<SiteId>& explained) {
  // Less than a tick, since the cost of misses is a fraction, and the sites of one cause add up.
  constexpr double kNegligibleTicks = 0.2;
  const Profile& profile = recording.profile;
  IdVector<SiteId, CalledTicks> called;
  called.resize(recording.sites.size());
  for (const Tick& tick : profile.ticks) {
    if (!charged_frame(profile, tick)) continue;
    // A CPU profile, which knows no tiers, books a builtin's time to its caller.
    const StackNode& leaf = profile.stacks[tick.stack];
    if (!leaf.site || leaf.tier != Tier::None) continue;
    ++called[leaf.site].all;
    if (v8::is_native(leaf.label)) ++called[leaf.site].native;
  }
  discount_stalls(profile, called);
  std::vector<SlowSite> sites;
  for (const SiteId id : recording.sites.ids()) {
    const Site& site = recording.sites[id];
    if (health_of(site) == Health::Unknown || site.kind == SiteKind::Call || !site.function ||
        recording.functions[site.function].owner == Owner::Runtime || explained.contains(id) ||
        recording.maps->helpers.contains(site.function))
      continue;
    if (const double cost = cost_of(recording, scale, site, called[id]); cost > kNegligibleTicks)
      sites.push_back({.id = id, .cost = cost});
  }
  std::ranges::stable_sort(sites, std::greater(), &SlowSite::cost);
  sites.resize(std::min(sites.size(), kSitesExplained));
  tbb::parallel_for_each(sites, [&](SlowSite& slow) {
    const Site& site = recording.sites[slow.id];
    slow.cause = health_of(site) == Health::Good ? migration_cause(recording, retired_shape_at(recording, site))
                                                 : cause_at(recording, site);
  });
  return sites;
}

bool have_one_cause(const Recording& recording, const SlowSite& first, const SlowSite& other) {
  const Site& a = recording.sites[first.id];
  const Site& b = recording.sites[other.id];
  if (!first.cause || !other.cause) return !first.cause && !other.cause && a.function == b.function;
  if (first.cause->kind != other.cause->kind) return false;
  // A class whose instances grow apart is one cause, whichever of its many shapes each site saw.
  const CauseKind kind = first.cause->kind;
  if (kind == CauseKind::OptionalProperty || kind == CauseKind::DifferentProperties) {
    const ShapeFacts& shape = first.cause->shapes.front();
    if (shape.class_name != "Object" && shape.root == other.cause->shapes.front().root) return true;
  }
  if (first.cause->origins.empty() || other.cause->origins.empty()) return a.function == b.function;
  // Each property after a spread makes new shapes, at a column of its own.
  if (first.cause->new_shape_each_time && other.cause->new_shape_each_time) {
    const Position one = first.cause->origins.front().location.shown();
    const Position two = other.cause->origins.front().location.shown();
    if (one.script == two.script &&
        (one.line == two.line ||
         (!first.cause->object.empty() && first.cause->object.data() == other.cause->object.data())))
      return true;
  }
  const auto location = &Origin::location;
  return std::ranges::find_first_of(first.cause->origins, other.cause->origins, {}, location, location) !=
         first.cause->origins.end();
}

Finding finding_for(const Recording& recording, const SlowSite& costliest) {
  const Site& site = recording.sites[costliest.id];
  Finding finding{.function = site.function, .location = site.location};
  if (!is_keyed(site.kind) && is_spelled_or_implied(recording, site.keys.front())) finding.subject = site.keys.front();
  if (!costliest.cause) {
    finding.kind = "many_shapes";
    finding.title = "Many shapes at one access";
    finding.cause =
        "The access sees more shapes than its cache can hold. The log does not describe them, so it does not tell why "
        "they differ.";
    finding.advice = "Record with `--log-maps`, or with `jitlens record --full`, to see the shapes.";
    return finding;
  }
  ShapeCause cause = *costliest.cause;
  // This searches the source, which is too slow to do for each site.
  if (cause.parsed && cause.origins.empty()) add_json_imports(recording, site, cause);
  finding.kind = key_of(cause.kind);
  finding.title = title_of(cause.kind);
  finding.cause = explanation_of(recording, cause);
  finding.advice = advice_for(recording, cause);
  finding.is_ceiling = cause.is_generic;
  finding.origins = cause.origins;
  if (finding.origins.empty()) {
    finding.origins.push_back({.location = site.location,
                               .note = cause.kind == CauseKind::PrimitiveReceiver ? "reads without testing the type"
                                       : cause.kind == CauseKind::ManyKeys
                                           ? "takes the key from a variable"
                                           : "reads them; the log does not say where they are made"});
  }
  for (const ShapeFacts& facts : cause.shapes) finding.shapes.push_back(facts.shape);
  return finding;
}

// The runtime makes these dictionaries, and no program can change that.
bool reads_runtimes_object(const Recording& recording, const Site& site) {
  std::string_view before = recording.source_before(site.location.logged);
  return take_suffix(before, ".") && is_one_of(trailing_name(before), {"console", "process"});
}

bool can_be_acted_on(const Recording& recording, const SlowSite& slow) {
  const Site& site = recording.sites[slow.id];
  // An array starts out empty and takes its kind from its first element. Only a read of elements suffers from two
  // kinds.
  const bool arrays_growing = slow.cause && slow.cause->kind == CauseKind::ElementsKind &&
                              health_of(site) != Health::Bad && site.kind != SiteKind::KeyedLoad;
  if (slow.cause)
    return !arrays_growing && !reads_runtimes_object(recording, site) && slow.cause->kind != CauseKind::StringForms;
  const auto undescribed = [&](const SeenShape& seen) { return !recording.maps->entries[seen.shape].is_described(); };
  return health_of(site) == Health::Bad && site.shapes.size() > 1 && std::ranges::all_of(site.shapes, undescribed);
}

// A class or a getter that is made for each object costs where it is defined too.
void add_cost_of_defining(const Recording& recording, Finding& finding) {
  // V8 books that work to the start of the class or the literal, or of the function around it.
  constexpr std::uint32_t kMostLinesAway = 10;
  const auto& stacks = recording.profile.stacks;
  const Position origin = finding.origins.front().location.shown();
  HashSet<const StackNode*> defining;
  for (const StackNode& call : stacks) {
    if (!call.parent ||
        !fits_pattern("Runtime_DefineClass|Runtime_Define*PropertyUnchecked|Builtin_*DefineProperty", call.label))
      continue;
    const Position at = stacks[call.parent].location.shown();
    if (at.script == origin.script && std::max(at.line, origin.line) - std::min(at.line, origin.line) <= kMostLinesAway)
      defining.insert(&stacks[call.parent]);
  }
  if (defining.empty()) return;
  add_side_effects(recording, finding,
                   [&](const StackNode& frame, std::string_view /*label*/) { return defining.contains(&frame); });
}

}  // namespace

std::vector<Finding> v8_shape_findings(const Recording& recording, const HashSet<SiteId>& explained) {
  const CostScale scale(recording.profile);
  std::vector<SlowSite> sites = costliest_sites(recording, scale, explained);
  std::erase_if(sites, [&](const SlowSite& site) { return !can_be_acted_on(recording, site); });

  std::vector<Finding> findings;
  for (auto first = sites.begin(); first != sites.end();) {
    const auto last = std::stable_partition(
        first + 1, sites.end(), [&](const SlowSite& other) { return have_one_cause(recording, *first, other); });
    const std::span<const SlowSite> group(std::exchange(first, last), last);
    double cost = 0;
    for (const SlowSite& slow : group) cost += slow.cost;
    if (scale.can_rank() && !scale.matters(cost)) continue;
    Finding& finding = findings.emplace_back(finding_for(recording, group.front()));
    for (const SlowSite& slow : group) finding.evidence.emplace_back(slow.id);
    scale.rate(finding, cost);
    const std::optional<ShapeCause>& cause = group.front().cause;
    if (cause && (cause->kind == CauseKind::ClassPerCall || cause->kind == CauseKind::Dictionary))
      add_cost_of_defining(recording, finding);
    if (!cause || !cause->new_shape_each_time) continue;
    // The copying goes with the spread, and the shapes that it makes are garbage.
    const Position spread = finding.origins.front().location.shown();
    add_side_effects(recording, finding, [&](const StackNode& frame, std::string_view /*label*/) {
      return frame.location.shown().script == spread.script && frame.location.shown().line == spread.line;
    });
  }
  return findings;
}

}  // namespace jitlens::analysis
