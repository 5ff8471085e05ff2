#include "core/present/profile/life.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/analysis/lines/hot_lines.h"
#include "core/base/overloaded.h"
#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "core/present/card_parts.h"
#include "core/present/names.h"
#include "core/present/runtime_view.h"

namespace jitlens::present {
namespace {

constexpr std::size_t kLongestName = 60;

class LifeWriter {
 public:
  LifeWriter(const Recording& recording, FunctionId function) : recording_(recording), id_(function) {
    std::map<RunId, std::size_t> counts;
    for (const CompilationId id : recording.functions[function].compilations) {
      const Compilation& code = recording.compilations[id];
      if (is_step(id)) ++counts[code.run];
    }
    if (!counts.empty()) run_ = std::ranges::max_element(counts, {}, [](const auto& run) { return run.second; })->first;
    life_ = {.function = function, .name = name_of(function), .when_empty = "No compilation of it is logged."};
    if (counts.size() > 1) life_.name += fmt::format(" (run {})", run_.index() + 1);
  }

  Life write() {
    add_hosts();
    add_deopts();
    for (const CompilationId id : recording_.functions[id_].compilations) {
      if (recording_.compilations[id].run == run_) add_compilation(id);
    }
    std::ranges::stable_sort(life_.steps, {}, [&](const LifeStep& step) { return order_of(step); });
    fold_repeats();
    end_replaced_spans();
    return std::move(life_);
  }

 private:
  // A replay file's record has no time, and is no step. What V8's trace text tells has none either, but did happen.
  bool is_step(CompilationId id) const {
    const Compilation& code = recording_.compilations[id];
    if (code.installed != kNoTime || !code.failure.empty()) return true;
    const Fate fate = recording_.view->compilation_facts(recording_, id).fate;
    return fate == Fate::InUse || fate == Fate::ThrownAway;
  }

  // Without times, each piece of code is followed by its deopts.
  std::tuple<Time, CompilationId, bool> order_of(const LifeStep& step) const {
    if (step.time != kNoTime) return {step.time, {}, false};
    if (const auto* const deopt = std::get_if<DeoptId>(&step.place))
      return {kNoTime, recording_.deopts[*deopt].compilation, true};
    const auto* const code = std::get_if<CompilationId>(&step.place);
    return {kNoTime, code != nullptr ? *code : CompilationId(), false};
  }

  std::string name_of(FunctionId function) const {
    return shortened(short_name(recording_.functions[function]), kLongestName);
  }

  // The optimised code of other functions that took it in. A hot helper can have no other.
  void add_hosts() {
    std::vector<std::string> names;
    HashSet<FunctionId> hosts;
    LifeStep step{.shade = Shade::Native, .title = "Inlined"};
    for (const CallId id : recording_.calls.ids()) {
      const Call& call = recording_.calls[id];
      if (call.callee != id_ || call.outcome != Outcome::Inlined) continue;
      const Compilation& host = recording_.compilations[call.compilation];
      if (!is_optimised(host.tier) || !host.function || host.function == id_ || host.installed == kNoTime) continue;
      if (!run_) run_ = host.run;
      if (host.run != run_ || !hosts.insert(host.function).second) continue;
      names.push_back(name_of(host.function));
      if (step.time != kNoTime && step.time <= host.installed) continue;
      step.time = host.installed;
      step.place = call.compilation;
      std::swap(names.front(), names.back());
    }
    if (names.empty()) return;
    step.detail = "into " + listed(names, 2);
    life_.steps.push_back(std::move(step));
  }

  void add_deopts() {
    for (const DeoptId id : recording_.deopts.ids()) {
      const Deopt& deopt = recording_.deopts[id];
      const FunctionId host = deopt.compilation ? recording_.compilations[deopt.compilation].function : FunctionId();
      if ((deopt.frame.function != id_ && host != id_) || (run_ && deopt.run != run_)) continue;
      LifeStep step{deopt.time, Shade::Deopt, shortened(deopt_title(deopt), kLongestName), {}, id};
      if (host && host != id_) step.detail = "inside " + name_of(host);
      if (deopt.frame.function && deopt.frame.function != id_) step.detail = "in " + name_of(deopt.frame.function);
      life_.steps.push_back(std::move(step));
      if (deopt.time != kNoTime) life_.deopts.emplace_back(deopt.time, id);
      deoptimised_.insert(deopt.compilation);
    }
  }

  std::string inlined_by(const Compilation& compilation) const {
    std::vector<std::string> names;
    HashSet<FunctionId> callees;
    for (const CallId id : calls_of(compilation)) {
      const Call& call = recording_.calls[id];
      if (call.outcome == Outcome::Inlined && call.callee && callees.insert(call.callee).second) {
        names.push_back(name_of(call.callee));
      }
    }
    return names.empty() ? "" : "inlined " + listed(names, 2);
  }

  void add_compilation(CompilationId id) {
    const Compilation& code = recording_.compilations[id];
    const CompilationFacts details = recording_.view->compilation_facts(recording_, id);
    const std::string title = tier_text(code);
    if (!code.failure.empty()) {
      life_.steps.push_back(
          {details.finished, Shade::Bad, title + " failed", shortened(code.failure, kLongestName), id});
    }
    if (code.tier == Tier::None || (code.installed == kNoTime && (!code.failure.empty() || !is_step(id)))) return;
    life_.steps.push_back({code.installed, shade_of(code.tier), title, inlined_by(code), id});
    if (code.installed == kNoTime) return;
    const Time end = code.invalidated != kNoTime ? code.invalidated : recording_.runs[run_].end;
    life_.spans.push_back({{code.installed, std::max(code.installed, end)}, shade_of(code.tier), code.osr, id});
    if (code.invalidated != kNoTime && is_optimised(code.tier) && !deoptimised_.contains(id)) {
      life_.steps.push_back(
          {code.invalidated, Shade::Absent, "Discarded", shortened(details.discarded_because, kLongestName), id});
    }
  }

  void fold_repeats() {
    std::vector<LifeStep> folded;
    for (auto step = life_.steps.begin(); step != life_.steps.end();) {
      const auto next = std::find_if(step, life_.steps.end(), [&](const LifeStep& other) {
        return other.title != step->title || other.detail != step->detail;
      });
      folded.push_back(*step);
      if (next - step > 1) folded.back().title += fmt::format(" ×{}", next - step);
      step = next;
    }
    life_.steps = std::move(folded);
  }

  // New compiled code takes the place of the old, which does not come back after a deopt. The lower tiers do.
  void end_replaced_spans() {
    std::ranges::stable_sort(life_.spans, {}, [](const LifeSpan& span) { return span.time.begin; });
    LifeSpan* previous = nullptr;
    for (LifeSpan& span : life_.spans) {
      if (span.partial || span.shade > Shade::MiddleTier) continue;
      if (previous != nullptr) previous->time.end = std::min(previous->time.end, span.time.begin);
      previous = &span;
    }
    std::ranges::stable_sort(life_.spans, std::greater(),
                             [](const LifeSpan& span) { return std::pair(span.shade, span.partial); });
  }

  const Recording& recording_;
  FunctionId id_;
  RunId run_;
  HashSet<CompilationId> deoptimised_;
  Life life_;
};

}  // namespace

bool has_lives(const Recording& recording) {
  return std::ranges::any_of(recording.compilations, [](const Compilation& code) { return code.installed != kNoTime; });
}

FunctionId function_of(const Recording& recording, const Place& place) {
  return std::visit(
      Overloaded{[](FunctionId id) { return id; }, [](BytecodePlace at) { return at.function; },
                 [&](CompilationId id) { return recording.compilations[id].function; },
                 [&](CallId id) { return recording.compilations[recording.calls[id].compilation].function; },
                 [&](SiteId id) { return recording.sites[id].function; },
                 [&](DeoptId id) {
                   const Deopt& deopt = recording.deopts[id];
                   return deopt.compilation ? recording.compilations[deopt.compilation].function : deopt.frame.function;
                 },
                 [&](FindingId id) { return recording.findings[id].function; },
                 [&](LinePlace at) { return analysis::function_on_line(recording, at.line); },
                 [](const auto&) { return FunctionId(); }},
      place);
}

Life life_of(const Recording& recording, FunctionId function) {
  return LifeWriter(recording, function).write();
}

Section steps_section(std::span<const LifeStep> steps) {
  constexpr std::size_t kStepsShown = 30;
  Section section;
  for (const LifeStep& step : steps | std::views::take(kStepsShown)) {
    section.rows.push_back({{muted(step.time == kNoTime ? "" : duration(step.time))},
                            {step.shade == Shade::Deopt ? badge("", Tone::Deopt) : Span(), link(step.title, step.place),
                             muted(" " + step.detail)}});
  }
  keep_rows(section, kStepsShown, steps.size());
  return section;
}

Card steps_card(std::span<const LifeStep> steps) {
  return {.title = counted(steps.size(), "more step"), .sections = {steps_section(steps)}};
}

}  // namespace jitlens::present
