#include "core/hotspot/present/view.h"

#include <algorithm>

#include "core/analysis/heat.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/hotspot/analysis/call_facts.h"
#include "core/hotspot/catalogue/failures.h"
#include "core/hotspot/classes/method_code.h"
#include "core/hotspot/model/jvm.h"
#include "core/hotspot/model/jvm_names.h"
#include "core/hotspot/model/jvm_tables.h"
#include "core/hotspot/present/code/view.h"
#include "core/hotspot/present/eliminations.h"
#include "core/hotspot/present/lists.h"
#include "core/hotspot/present/marks.h"
#include "core/hotspot/present/words.h"
#include "core/present/card_parts.h"
#include "core/present/columns.h"
#include "core/present/compilation_names.h"
#include "core/present/lists.h"
#include "core/present/names.h"

namespace jitlens::present {
namespace {

constexpr std::size_t kOverviewRows = 8;

constexpr Words kJavaWords{
    .function = {"method", "Method"},
    .site = {"callee", "Call", Look::Name},
    .site_owner = "In",
    .compiler = "Compiler",
    .hottest = "Hottest methods",
    .sites = "Virtual calls",
    .no_calls =
        "The input has no inlining decisions. Record with `-XX:+LogCompilation`, or with `-XX:+PrintCompilation "
        "-XX:+PrintInlining`.",
    .no_refusals = "To see why, record with `-XX:+LogCompilation` too and open that log.",
    .graph_options = "a debug JDK and -XX:PrintIdealGraphLevel=2 -XX:PrintIdealGraphFile=graphs.xml"};

Fate fate_of(const Recording& recording, CompilationId id) {
  const Compilation& compilation = recording.compilations[id];
  const JvmCompilation& details = recording.jvm->compilations[id];
  if (recording.jvm->runs[compilation.run].source == JvmSource::Replay) return Fate::Record;
  if (details.not_entrant) return Fate::NotEntrant;
  // A flight recording does not tell when code is replaced.
  if (details.stage == CompileStage::Installed) return is_from_flight(recording, id) ? Fate::Unknown : Fate::InUse;
  if (details.stage == CompileStage::Queued) return Fate::Queued;
  if (details.stage == CompileStage::Compiling) return Fate::Unfinished;
  if (details.stage != CompileStage::Failed) return Fate::Unknown;
  const catalogue::Explanation* const known = catalogue::compile_failure(compilation.failure);
  return known != nullptr && known->harmless ? Fate::Dropped : Fate::Failed;
}

// Stands in for the shared section of the hottest functions, where there are no samples.
Section most_counted_methods(const Recording& recording, const Scope& scope) {
  const bool has_counts = jvm::has_run_from(recording, JvmSource::Xml);
  Section section{.title = has_counts ? "Hottest methods, by an estimate" : "Compiled methods",
                  .footnote = {muted(heat_note(recording))}};
  for (const FunctionId id : analysis::functions_by_heat(recording)) {
    const Function& function = recording.functions[id];
    if (!scope.includes(function.owner) || function.compilations.empty()) continue;
    const Site* const worst = worst_site_of(recording, id);
    const std::string heat = function.loop_turns > function.calls ? counted(function.loop_turns, "loop turn")
                             : function.calls > 0                 ? counted(function.calls, "call")
                                                                  : "";
    section.rows.push_back({{code(function_label(recording, id), id)},
                            {muted(title_of(function.tier))},
                            {plain(heat)},
                            {worst != nullptr ? state_badge(*worst) : Span()}});
    if (section.rows.size() == kOverviewRows) break;
  }
  return section;
}

Place place_of_event(DeoptId trap) {
  return trap;
}

Place place_of_event(const RefusedCall& refused) {
  return refused.call;
}

template <typename Event>
Section top_reasons(std::string_view title, std::string_view unit, const std::vector<ReasonGroup<Event>>& groups) {
  Section section{.title = std::string(title)};
  for (const ReasonGroup<Event>& group : groups | std::views::take(kOverviewRows)) {
    section.rows.push_back(
        {{link(group.reason, place_of_event(group.events.front()))}, {plain(counted(group.events.size(), unit))}});
    if (groups.front().share > 0)
      section.rows.back().push_back({muted(group.share > 0 ? percent(group.share) + " of the time" : "")});
  }
  keep_rows(section, kOverviewRows, groups.size());
  return section;
}

Section fired_traps(const Recording& recording, const Scope& scope) {
  const std::vector<ReasonGroup<DeoptId>> groups = traps_by_reason(recording, scope);
  Section section = top_reasons("Traps that fired", "time", groups);
  std::size_t hidden = recording.deopts.size();
  for (const ReasonGroup<DeoptId>& group : groups) hidden -= group.events.size();
  if (hidden > 0) section.footnote.push_back(muted(counted(hidden, "other") + " fired in code that is not shown."));
  return section;
}

std::string what_flights_lack(const Recording& recording) {
  std::vector<std::string> lacking{"call counts", "receiver classes"};
  if (recording.calls.empty()) lacking.emplace_back("inlining decisions");
  if (recording.compilations.empty()) {
    lacking.emplace_back("compilations");
  } else if (std::ranges::any_of(recording.jvm->runs, &JvmRun::omits_quick_compilations)) {
    lacking.emplace_back("the quick compilations");
  }
  if (!jvm::tells_traps(recording)) lacking.emplace_back("traps");
  return fmt::format(
      "This flight recording lacks {}. `jitlens record` gives them, and so does the log of `-XX:+LogCompilation`, "
      "opened with a recording of the same run.",
      listed(lacking, lacking.size()));
}

Section what_is_not_seen(const Recording& recording, const Scope& scope) {
  Section section{.title = "To see more"};
  if (jvm::has_only_flights(recording)) {
    section.paragraphs.push_back(prose(what_flights_lack(recording)));
  } else if (!jvm::has_run_from(recording, JvmSource::Xml)) {
    section.paragraphs.push_back(
        prose(fmt::format("Text has no call counts{}, so most findings cannot be made from it. `jitlens record` or "
                          "`-XX:+LogCompilation` gives them.",
                          jvm::tells_traps(recording) ? "" : " and no traps")));
  }
  const auto lacks_class = [&](FunctionId id) {
    const Function& function = recording.functions[id];
    return function.owner == Owner::User && !function.compilations.empty() && function.location.logged.line == 0 &&
           recording.jvm->methods[id].class_status == ClassStatus::NotFound;
  };
  if (const auto missing = std::ranges::count_if(recording.functions.ids(), lacks_class);
      missing > 0 && scope.includes(Owner::User) && jvm::has_log(recording)) {
    section.paragraphs.push_back(prose("No class file was found for " +
                                       counted(static_cast<std::uint64_t>(missing), "compiled method") +
                                       ", so there are no lines for them. Unless the program generates their classes, "
                                       "name the folders and jars with `--classpath`."));
  }
  return section;
}

Section replayed_compilations(const Recording& recording) {
  Section section{
      .title = "Recorded for replay",
      .footnote = prose("`jitlens replay` shows the tree, and the calls that a replay may inline wrongly.")};
  for (const CompilationId id : recording.compilations.ids()) {
    const Compilation& compilation = recording.compilations[id];
    if (recording.jvm->runs[compilation.run].source != JvmSource::Replay) continue;
    section.rows.push_back({{code(function_label(recording, compilation.function), id)},
                            {muted(compiler_text(recording, id))},
                            {plain(counted(std::ranges::size(calls_of(compilation)), "inlined call"))}});
  }
  keep_rows(section, kOverviewRows, section.rows.size());
  return section;
}

// JDK 8's VM has the version 25.
std::string release_note(const Recording& recording) {
  const int release = recording.jvm->runs.empty() ? 0 : recording.jvm->runs.begin()->release;
  return release == 0 || recording.version.starts_with(std::to_string(release)) ? ""
                                                                                : fmt::format(" (JDK {})", release);
}

// A Recording of nothing but graphs or machine code can lack `jvm`, and its names are still asked for.
class HotSpotView final : public HotSpotListsAndCards {
 public:
  const CodeView* code_view() const override {
    static const JavaCodeView view;
    return &view;
  }

  const Words& words() const override { return kJavaWords; }

  // With its parameters only where the log has several methods of that name.
  std::string function_label(const Recording& recording, FunctionId id) const override {
    const Function& function = recording.functions[id];
    if (!recording.jvm) return std::string(function.name);
    const bool has_namesakes = jvm::is_overloaded(recording, id) && !contains(function.label, " ");
    return std::string(short_name(function)) + (has_namesakes ? jvm::parameter_list(function.signature) : "");
  }

  std::string site_label(const Recording& recording, const Site& site, Names /*names*/) const override {
    return present::function_label(recording, site.callee);
  }

  std::string site_detail(const Recording& /*recording*/, const Site& site) const override {
    return receivers_text(site);
  }

  std::string class_label(const Recording& recording, std::string_view name) const override {
    return analysis::class_label(recording, name);
  }
  std::string call_reason(const Recording& recording, CallId id) const override { return reason_text(recording, id); }

  CompilationFacts compilation_facts(const Recording& recording, CompilationId id) const override {
    if (!recording.jvm) return {};
    const JvmCompilation& details = recording.jvm->compilations[id];
    return {.fate = fate_of(recording, id),
            .level = recording.compilations[id].tier == Tier::C1 ? details.level : std::nullopt,
            .osr_bci = details.osr_bci,
            .started = details.started,
            .finished = details.finished,
            .has_tree = details.has_tree,
            .uncertain_because = details.uncertain_because,
            .discarded_because = details.not_entrant_because};
  }

  CallFacts call_facts(const Recording& recording, CallId id) const override {
    if (!recording.jvm) return {};
    const JvmCall& details = recording.jvm->calls[id];
    return {.count = details.profile.count, .guard = details.guard, .intrinsic = details.intrinsic};
  }

  // C1's code is replaced once it is hot, so what C1 refuses matters little.
  bool is_harmless_refusal(const Recording& recording, CallId id) const override {
    const catalogue::InlineMessage* const known = analysis::message_of(recording, id);
    return recording.compilations[recording.calls[id].compilation].tier == Tier::C1 ||
           (known != nullptr && known->harmless);
  }

  const catalogue::Explanation* meaning_of(const Recording& recording, const Deopt& trap) const override {
    return analysis::meaning_of_trap(recording, trap);
  }

  std::string_view findings_caveat(const Recording& recording) const override {
    if (!recording.jvm) return {};
    if (jvm::has_only_flights(recording))
      return "A flight recording has no call counts or receiver classes, so most findings cannot be made from it "
             "alone.";
    if (jvm::has_run_from(recording, JvmSource::Attached))
      return "A JVM that was attached to tells no refusals, receiver classes or traps, so findings rest on samples "
             "alone.";
    if (!jvm::has_run_from(recording, JvmSource::Xml))
      return "The input has no call counts, so most findings cannot be made from it. Record with "
             "`-XX:+LogCompilation`.";
    if (std::ranges::count(recording.compilations, Tier::Graal, &Compilation::tier) > 0)
      return "Graal does not log what it inlines, so most findings cannot be made for its code.";
    if (!recording.calls.empty()) return {};
    return "The JVM compiled no calls, so there is little to find. Let the program run longer.";
  }

  // A log also names every method that a compiler only looked at.
  bool lists_function(const Recording& recording, FunctionId id) const override {
    const Function& function = recording.functions[id];
    return !function.compilations.empty() || recording.jvm->methods[id].was_inlined ||
           !function.not_optimised_because.empty() || function.total_ticks > 0;
  }

  bool applies_to(const Recording& recording) const override { return recording.jvm != nullptr; }

  std::vector<ListKind> lists(const Recording& recording) const override {
    if (recording.compilations.empty() && recording.profile.stacks.empty() && recording.deopts.empty()) return {};
    std::vector<ListKind> all{{"functions", "Methods", functions_table}};
    const bool has_xml = jvm::has_run_from(recording, JvmSource::Xml);
    if (jvm::has_log(recording) || (jvm::has_only_flights(recording) && !recording.calls.empty()))
      all.push_back({"refusals", "Refusals", java_refusals});
    if (has_xml || !recording.sites.empty()) all.push_back({"sites", "Virtual calls", sites_table});
    if (jvm::tells_traps(recording)) all.push_back({"deopts", "Traps", deopts_table});
    if (!recording.compilations.empty()) all.push_back({"compilations", "Compilations", compilations_table});
    all.push_back({"classes", "Classes", java_classes});
    if (!recording.shapes.empty()) all.push_back({"shapes", "Receivers", java_receivers});
    return all;
  }

  std::optional<Card> card(const Recording& recording, const Place& place) const override {
    if (const auto* const code = std::get_if<CompilationId>(&place)) return java_compilation_card(recording, *code);
    if (const auto* const call = std::get_if<CallId>(&place)) return java_call_card(recording, *call);
    if (const auto* const receiver = std::get_if<ShapeId>(&place)) return java_receiver_card(recording, *receiver);
    return RuntimeView::card(recording, place);
  }

  std::optional<std::string> verdict(const Recording& recording, const Place& place) const override {
    if (const auto* const call = std::get_if<CallId>(&place)) return java_call_verdict(recording, *call);
    if (const auto* const instruction = std::get_if<BytecodePlace>(&place)) {
      if (std::optional<std::string> removed = elimination_verdict(recording, *instruction)) return removed;
    }
    return RuntimeView::verdict(recording, place);
  }

  void extend_card(const Recording& recording, const Place& place, Card& card) const override {
    if (const auto* const instruction = std::get_if<BytecodePlace>(&place))
      add_section(card, eliminations_at(recording, *instruction));
  }

  void complete_overview(const Recording& recording, const Scope& scope, Card& overview) const override {
    overview.title += release_note(recording);
    add_section(overview, replayed_compilations(recording));
    if (!jvm::has_log(recording) && !jvm::has_only_flights(recording)) return;
    if (recording.profile.ticks.empty()) add_section(overview, most_counted_methods(recording, scope));
    add_section(overview, top_reasons("Why C2 did not inline", "call", refusals_by_reason(recording, scope)));
    add_section(overview, fired_traps(recording, scope));
    add_section(overview, what_is_not_seen(recording, scope));
  }

  void annotate(const Recording& recording, ScriptId script, const SourceText& text,
                Annotations& annotations) const override {
    annotate_java(recording, script, text, annotations);
  }

  std::optional<Location> location_of(const Recording& recording, const Place& place) const override {
    if (const auto* const receiver = std::get_if<ShapeId>(&place))
      return Location{.logged = lambda_position(recording, *receiver)};
    const auto* const instruction = std::get_if<BytecodePlace>(&place);
    if (instruction == nullptr) return std::nullopt;
    return Location{.logged = sources::position_of(recording, instruction->function, instruction->bci)};
  }

  void add_targets(const Recording& recording, const Scope& scope, std::vector<Target>& targets) const override {
    const Table receivers = java_receivers(recording, scope);
    for (std::size_t row = 0; row < receivers.row_count; ++row) {
      const std::string_view name = recording.shapes[std::get<ShapeId>(receivers.place(row))].class_name;
      targets.push_back({.name = analysis::class_label(recording, name),
                         .detail = std::string(name),
                         .kind = "class",
                         .place = receivers.place(row)});
    }
  }
};

}  // namespace

const RuntimeView& hotspot_view() {
  static const HotSpotView view;
  return view;
}

}  // namespace jitlens::present
