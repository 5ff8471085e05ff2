#include "core/present/runtime_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/analysis/heat.h"
#include "core/base/wording.h"
#include "core/present/card_parts.h"
#include "core/present/columns.h"
#include "core/present/findings/reach.h"
#include "core/present/names.h"
#include "core/present/profile/life.h"
#include "core/present/profile/range_notes.h"

namespace jitlens::present {
namespace {

Card shared_card(const Recording& recording, FunctionId id) {
  const Function& function = recording.functions[id];
  Card card{.title = function_label(recording, id), .subtitle = {position_link(recording, function.location.shown())}};
  if (function.worst_site) card.tone = tone_of(health_of(recording.sites[function.worst_site]));
  Section time;
  if (function.total_ticks > 0) {
    const std::string with_calls = percent(static_cast<double>(function.total_ticks) / recording.profile.program_ticks);
    time.paragraphs.push_back(
        {strong(function.self_ticks > 0 ? share_of_time(recording, function.self_ticks) : "No time of its own"),
         plain(function.total_ticks > function.self_ticks ? fmt::format(", {} with what it calls.", with_calls) : "."),
         muted(" " + counted(function.self_ticks, "tick") + ".")});
  }
  card.sections = {std::move(time), sites_section(recording, function)};
  return card;
}

std::string site_verdict(const Recording& recording, const Site& site) {
  if (site.callee && site.shapes.empty()) return "No receiver was profiled";
  const std::string detail = recording.view->site_detail(recording, site);
  return std::string(title_of(cache_state(site))) + (detail.empty() ? "" : ": " + detail);
}

// The runtime ends the first paragraph with what the site's state means.
Card shared_card(const Recording& recording, SiteId id) {
  const Site& site = recording.sites[id];
  Text time;
  if (site.ticks > 0) time = {strong(share_of_time(recording, site.ticks) + ". ")};
  return {
      .tone = tone_of(health_of(site)), .title = site_verdict(recording, site), .sections = {{.paragraphs = {time}}}};
}

Card shared_card(const Recording& recording, DeoptId id) {
  const Deopt& deopt = recording.deopts[id];
  const catalogue::Explanation* const reason = recording.view->meaning_of(recording, deopt);
  Card card{.tone = deopt_tone(recording, deopt),
            .subtitle = {muted(deopt.time == kNoTime ? "At an unknown time" : "At " + duration(deopt.time))}};
  append(card.subtitle, in_function_at(recording, deopt.frame.function, deopt.frame.location));
  const std::string_view meaning =
      reason != nullptr ? reason->meaning : "jitlens does not know this reason. It is shown as logged.";
  card.sections.push_back({.paragraphs = {prose(meaning)}});
  return card;
}

Card completed_card(const Recording& recording, auto id) {
  Card card = shared_card(recording, id);
  recording.view->complete_card(recording, id, card);
  std::erase_if(card.sections, is_empty);
  return card;
}

// This section and the next have no rows for an input without samples.
Section hottest_functions(const Recording& recording, const Scope& scope) {
  constexpr std::size_t kFunctionsShown = 8;
  const analysis::TickCounts heat = analysis::heat_in(recording, scope.ticks());
  std::vector<FunctionId> hot = recording.functions.ids_where(
      [&](FunctionId id) { return heat.self[id] > 0 && scope.includes(recording.functions[id].owner); });
  sort_descending(hot, [&](FunctionId id) { return heat.self[id]; });
  Section section{.title = std::string(recording.view->words().hottest)};
  section.title += ticks_heading(scope);
  for (const FunctionId id : hot | std::views::take(kFunctionsShown)) {
    const Function& function = recording.functions[id];
    section.rows.push_back({{strong(percent(static_cast<double>(heat.self[id]) / heat.whole))},
                            {function_link(recording, id)},
                            {function.worst_site ? state_badge(recording.sites[function.worst_site]) : Span{}},
                            {muted(title_of(function.tier))},
                            {muted(short_position(recording, function.location.shown()))}});
  }
  return section;
}

Section activities(const Recording& recording) {
  static constexpr std::array kTitles{
      "Running the program", "Collecting garbage", "Compiling", "Native code", "Waiting",
      "Writing this log",    "Starting up"};
  std::array<std::uint64_t, kTitles.size()> ticks{};
  for (const Tick& tick : recording.profile.ticks) ++ticks[static_cast<std::size_t>(tick.activity)];
  // Some samplers see nothing but the program's code, which does not mean that there was nothing else.
  if (ticks[static_cast<std::size_t>(Activity::Program)] == recording.profile.ticks.size()) return {};
  Section section{.title = "Where the run went"};
  for (std::size_t index = 0; index < kTitles.size(); ++index) {
    if (ticks[index] == 0) continue;
    section.rows.push_back(
        {{muted(kTitles[index])},
         {plain(percent(static_cast<double>(ticks[index]) / static_cast<double>(recording.profile.ticks.size())))}});
  }
  section.footnote = {muted(
      fmt::format("All other shares are of the {} in the program's functions, what they called, and the collector.",
                  counted(recording.profile.program_ticks, "tick")))};
  return section;
}

}  // namespace

bool RuntimeView::can_have_findings(const Recording& recording) const {
  return has_lives(recording) || !recording.profile.ticks.empty();
}

std::optional<Card> RuntimeView::card(const Recording& recording, const Place& place) const {
  if (const auto* const function = std::get_if<FunctionId>(&place)) return completed_card(recording, *function);
  if (const auto* const site = std::get_if<SiteId>(&place)) return completed_card(recording, *site);
  if (const auto* const deopt = std::get_if<DeoptId>(&place)) return completed_card(recording, *deopt);
  return std::nullopt;
}

std::optional<std::string> RuntimeView::verdict(const Recording& recording, const Place& place) const {
  if (const auto* const function = std::get_if<FunctionId>(&place)) return function_label(recording, *function);
  if (const auto* const site = std::get_if<SiteId>(&place)) return site_verdict(recording, recording.sites[*site]);
  return Topic::verdict(recording, place);
}

void RuntimeView::add_to_overview(const Recording& recording, const Scope& scope, Card& overview) const {
  add_section(overview, hottest_functions(recording, scope));
  if (const std::string_view why = recording.profile.rough_because; !why.empty())
    add_section(overview, {.title = "The shares are rough", .paragraphs = {prose(why)}});
  complete_overview(recording, scope, overview);
  add_section(overview, activities(recording));
}

}  // namespace jitlens::present
