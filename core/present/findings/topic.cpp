#include "core/present/findings/topic.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/wording.h"
#include "core/present/card_parts.h"
#include "core/present/findings/list.h"
#include "core/present/findings/reach.h"
#include "core/present/names.h"
#include "core/present/present.h"
#include "core/present/profile/range_notes.h"
#include "core/present/runtime_view.h"

namespace jitlens::present {
namespace {

Text cost_and_place(const Recording& recording, const Finding& finding, Heat cost) {
  Text text{cost.is_measured
                ? strong(fmt::format("{}{} of the time", finding.is_ceiling ? "Up to " : "", percent(cost.share)))
                : muted(fmt::format("{} severity", key_of(finding.severity)))};
  append(text, in_function_at(recording, finding.function, finding.location));
  return text;
}

Text places_to_change(const Recording& recording, const Finding& finding) {
  constexpr std::size_t kLinesShown = 3;
  std::vector<Position> lines;
  for (const Origin& origin : finding.origins) {
    const Position at = origin.location.shown();
    const auto is_same_line = [&](Position other) { return other.script == at.script && other.line == at.line; };
    if (at && std::ranges::none_of(lines, is_same_line)) lines.push_back(at);
  }
  Text text;
  for (const Position at : lines | std::views::take(kLinesShown))
    append(text, {muted(text.empty() ? "Change " : ", "), position_link(recording, at)});
  if (lines.size() > kLinesShown) append(text, {muted(fmt::format(" and {} more", lines.size() - kLinesShown))});
  return text;
}

// Each row is the head of that place's own card, so that it reads as it does everywhere else.
Section evidence_of(const Recording& recording, const Finding& finding) {
  constexpr std::size_t kEvidenceShown = 8;
  Section section{.title = "Where it hurts", .in_hover = false};
  for (const Place& place : finding.evidence | std::views::take(kEvidenceShown)) {
    const std::optional<Card> about = card(recording, place);
    if (!about) continue;
    const bool named_by_code = !about->subtitle.empty() && about->subtitle.front().code;
    Span name = named_by_code ? about->subtitle.front() : Span{.text = about->title, .shared = about->shared_title};
    name.link = place;
    section.rows.push_back(
        {{badge("", about->tone), name}, {muted(short_position(recording, location_of(recording, place).shown()))}});
  }
  keep_rows(section, kEvidenceShown, finding.evidence.size());
  return section;
}

class FindingsTopic final : public Topic {
 public:
  bool applies_to(const Recording& recording) const override {
    return !recording.findings.empty() || recording.view->can_have_findings(recording);
  }

  std::vector<ListKind> lists(const Recording& /*recording*/) const override {
    return {{"findings", "Findings", findings_table}};
  }

  std::optional<Card> card(const Recording& recording, const Place& place) const override {
    const auto* const id = std::get_if<FindingId>(&place);
    if (id == nullptr) return std::nullopt;
    const Finding& finding = recording.findings[*id];
    Card made{.tone = tone_of(finding.severity),
              .title = plain_text(prose(finding.title)),
              .subtitle = cost_and_place(recording, finding, finding.cost)};
    made.sections.push_back({.paragraphs = {prose(finding.cause)}});
    Section change = origins_section(recording, finding.origins);
    change.paragraphs.push_back(prose(finding.advice));
    made.sections.push_back(std::move(change));
    add_section(made, evidence_of(recording, finding));
    return made;
  }

  void extend_card(const Recording& recording, const Place& place, Card& card) const override {
    Section section{.title = "Findings", .in_hover = false};
    for (const FindingId id : recording.findings.ids()) {
      const Finding& finding = recording.findings[id];
      if (place != Place(finding.function) && std::ranges::count(finding.evidence, place) == 0) continue;
      section.rows.push_back({{badge("", tone_of(finding.severity)), link(plain_text(prose(finding.title)), id)},
                              {muted(finding.cost.is_measured ? percent(*finding.cost.measured()) : "")}});
    }
    keep_rows(section, 8, section.rows.size());
    add_section(card, std::move(section));
  }

  void add_to_overview(const Recording& recording, const Scope& scope, Card& overview) const override {
    constexpr std::size_t kFindingsShown = 5;
    const std::vector<FindingId> findings = findings_in(recording, scope);
    const IdVector<FindingId, Heat> costs = costs_in(recording, scope);
    Section section{.title = "Findings" + ticks_heading({.time = scope.time})};
    HashSet<std::string_view> advice_given;
    for (const FindingId id : findings | std::views::take(kFindingsShown)) {
      const Finding& finding = recording.findings[id];
      Text head{badge("", tone_of(finding.severity)),
                {.text = plain_text(prose(finding.title)), .strong = true, .link = id},
                muted(" · ")};
      append(head, cost_and_place(recording, finding, costs[id]));
      Entry entry{.head = std::move(head), .body = {prose(finding.cause)}};
      if (advice_given.insert(finding.advice).second) entry.body.push_back(prose(finding.advice));
      if (Text change = places_to_change(recording, finding); !change.empty()) entry.body.push_back(std::move(change));
      section.entries.push_back(std::move(entry));
    }
    if (findings.empty() && !recording.findings.empty()) {
      section.paragraphs.push_back({plain(fmt::format("None in what is shown. {} in hidden code{}.",
                                                      counted(recording.findings.size(), "finding is", "findings are"),
                                                      scope.time ? " or at another time" : ""))});
    }
    section.paragraphs.push_back(prose((recording.findings.empty() ? "None. " : "") + reach_of_findings(recording)));
    if (findings.size() > kFindingsShown)
      section.footnote = {muted(fmt::format("And {} more in the list of findings.", findings.size() - kFindingsShown))};
    overview.sections.push_back(std::move(section));
  }
};

}  // namespace

const Topic& findings_topic() {
  static const FindingsTopic topic;
  return topic;
}

}  // namespace jitlens::present
