#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/present/card_parts.h"
#include "core/v8/analysis/cause_wording.h"
#include "core/v8/present/call_cards.h"
#include "core/v8/present/logged_names.h"
#include "core/v8/present/shape_comparison.h"
#include "core/v8/present/site_text.h"
#include "core/v8/present/view.h"

namespace jitlens::present {
namespace {

std::string_view verdict_on(const Site& site) {
  if (health_of(site) != health_of(cache_state(site)))
    return "One shape, but it is a dictionary: each access is a hash look-up.";
  switch (cache_state(site)) {
    case SiteState::NoFeedback:
    case SiteState::Uninitialized:
      return "It ran too few times for V8 to keep a cache for it.";
    case SiteState::Monomorphic:
    case SiteState::RecomputeHandler:
      return site.kind >= SiteKind::LoadGlobal ? "Fast: the cache goes straight to the value."
                                               : "Fast: one check of the shape, then a direct access.";
    case SiteState::Polymorphic:
      return "A little slower: the shapes are checked in turn. A fifth would make it megamorphic.";
    case SiteState::Homomorphic:
      return "Too many shapes to check in turn, but all keep the property in the same place.";
    case SiteState::MegaDom:
      return "Too many kinds of DOM object to check in turn, so each access goes through a shared accessor.";
    case SiteState::Megamorphic:
      return "Slow: V8 gave up on this cache, and looks each access up in a table that all sites share.";
    case SiteState::Generic:
      return "Slow: V8 cannot cache this access, and takes the general path each time.";
  }
  return {};
}

Section seen_shapes(const Recording& recording, const Site& site) {
  constexpr std::size_t kShapesShown = 8;
  const std::vector<SeenShape> seen = analysis::shapes_of_one_run(recording, site);
  const std::vector<analysis::ShapeFacts> shown =
      analysis::contrasted(recording, seen | std::views::take(kShapesShown), &SeenShape::shape);
  if (!shown.empty() && std::ranges::none_of(shown, [](const auto& facts) { return facts.details != nullptr; })) {
    const bool logged = recording.count("map_create") > 0;
    return {.title = "Shapes",
            .paragraphs = {prose(logged ? recording.maps->details(shown.front().shape).error().message
                                        : "Record with `jitlens record --full`, or with `--log-maps`, to see them.")}};
  }
  Section section = shape_rows(recording, shown);
  if (cache_state(site) >= SiteState::Homomorphic) {
    section.footnote.push_back(muted("V8 logs only cache misses, so there may be more."));
  } else if (cache_state(site) < SiteState::Polymorphic && seen.size() > 1) {
    section.footnote.push_back(muted(site.keys.size() > 1 ? "Several caches share this position."
                                                          : "Each replaced the one before, so the cache holds one."));
  }
  keep_rows(section, kShapesShown, seen.size());
  return section;
}

Section history_of(const Recording& recording, const Site& site) {
  Section section{.title = "History"};
  if (site.history.empty()) return section;
  const RunId run = site.shapes.empty() || site.next_sharer
                        ? site.history.front().run
                        : recording.maps->entries[analysis::shapes_of_one_run(recording, site).front().shape].run;
  Text states;
  std::optional<SiteState> last;
  for (const StateChange& change : site.history) {
    if (change.run != run) continue;
    if (!last) states.push_back(muted(title_of(change.from)));
    if (std::exchange(last, change.to).value_or(change.from) == change.to) continue;
    append(states, {muted(" → "), {.text = std::string(title_of(change.to)), .tone = tone_of(health_of(change.to))}});
  }
  if (!states.empty()) section.paragraphs.push_back(std::move(states));
  return section;
}

Section history_steps(const Recording& recording, const Site& site) {
  Section section{.in_hover = false};
  const std::vector<analysis::ShapeFacts> shapes = analysis::contrasted(recording, site.history, &StateChange::shape);
  for (std::size_t step = 0; step < shapes.size(); ++step) {
    const StateChange& change = site.history[step];
    Text shape = shapes[step].details ? shape_text(recording, shapes[step]) : Text();
    section.rows.push_back({{muted(duration(change.time))},
                            {badge(title_of(change.to), tone_of(health_of(change.to)))},
                            std::move(shape)});
  }
  section.footnote = {muted(fmt::format("{} logged. A miss is not an execution: a hit logs nothing.",
                                        counted(site.records, "miss", "misses")))};
  return section;
}

}  // namespace

Section v8_keys_section(const Recording& recording, const Site& site) {
  constexpr std::size_t kKeysShown = 6;
  Section section{.title = "Keys", .in_hover = false};
  if (!is_keyed(site.kind) || health_of(site) != Health::Bad) return section;
  std::vector<std::string_view> names = site.keys;
  std::erase_if(names, [](std::string_view key) { return parse_integer<std::uint32_t>(key).has_value(); });
  if (names.size() < 2) return section;
  for (const std::string_view name : names | std::views::take(kKeysShown))
    section.rows.push_back({{key_span(recording, name)}});
  keep_rows(section, kKeysShown, names.size());
  return section;
}

void V8ListsAndCards::complete_card(const Recording& recording, SiteId id, Card& card) const {
  const Site& site = recording.sites[id];
  card.subtitle = {site_span(recording, site), muted(fmt::format(" {}", title_of(site.kind)))};
  append(card.subtitle, in_function_at(recording, site.function, site.location));
  if (site.kind == SiteKind::Call) {
    complete_v8_call_site_card(recording, id, card);
    return;
  }

  Section& verdict = card.sections.front();
  verdict.paragraphs.front().push_back(plain(verdict_on(site)));
  if (site.next_sharer) {
    Text shared{muted("It shares its cache with the same access at ")};
    SiteId other = site.next_sharer;
    for (int shown = 0; other != id && shown < 6; other = recording.sites[other].next_sharer) {
      append(shared, {muted(shown++ == 0 ? "" : ", "),
                      link(fmt::format("line {}", recording.sites[other].location.shown().line), other)});
    }
    shared.push_back(muted(other == id ? "." : " and more."));
    verdict.paragraphs.push_back(std::move(shared));
  }
  add_section(card, seen_shapes(recording, site));
  add_section(card, v8_keys_section(recording, site));

  if (const std::optional<analysis::ShapeCause> cause = analysis::cause_at(recording, site)) {
    card.sections.push_back({.title = "Why", .paragraphs = {prose(analysis::explanation_of(recording, *cause))}});
    Section change = origins_section(recording, cause->origins);
    change.in_hover = false;
    if (const std::string advice = analysis::advice_for(recording, *cause); !advice.empty())
      change.paragraphs.push_back(prose(advice));
    add_section(card, std::move(change));
    add_section(card, shapes_side_by_side(recording, cause->shapes));
  }
  add_section(card, history_of(recording, site));
  add_section(card, history_steps(recording, site));
}

}  // namespace jitlens::present
