#include "core/present/compare/changes.h"

#include <algorithm>

#include "core/analysis/compare/coverage.h"
#include "core/analysis/compare/identity.h"
#include "core/analysis/heat.h"
#include "core/base/wording.h"
#include "core/display/writers/markdown.h"
#include "core/present/card_parts.h"
#include "core/present/columns.h"
#include "core/present/compare/listed_findings.h"
#include "core/present/findings/list.h"
#include "core/present/findings/reach.h"
#include "core/present/names.h"
#include "core/present/present.h"

namespace jitlens::present {
namespace {

using analysis::Change;
using analysis::Comparison;
using analysis::DeoptChange;
using analysis::InliningChange;
using analysis::InliningVerdict;

constexpr std::size_t kFindingsInCard = 10;

/// Where a row is in the later run.
struct Whereabouts {
  FunctionId function;
  Position position;
};

Whereabouts start_of(const Recording& recording, FunctionId function) {
  return {function, recording.functions[function].location.shown()};
}

/// A table of the rows that are in scope, with the column that all kinds of change start with.
template <typename Row>
TableBuilder<Row> begin_changes(const Recording* after, std::vector<Row> rows, const Scope& scope, auto where) {
  std::erase_if(rows, [&](const Row& row) { return !scope.includes(after->functions[where(row).function].owner); });
  TableBuilder<Row> builder(std::move(rows));
  builder
      .column({"function", "Function", Look::Name},
              [=](const Row& row) { return after->functions[where(row).function].name; })
      .label([=](const Row& row) { return short_name(after->functions[where(row).function]); });
  return builder;
}

/// Adds the columns that they all end with.
template <typename Row>
Table end_changes(TableBuilder<Row>& builder, const Recording* after, auto where, std::string_view when_empty) {
  add_where_column(builder, *after, [=](const Row& row) { return Location{.logged = where(row).position}; });
  add_position_fields(builder, *after, [=](const Row& row) { return where(row).position; });
  return builder.when_empty(when_empty).build();
}

Tone tone_of_change(bool better) {
  return better ? Tone::Good : Tone::Warning;
}

Table site_changes(const Comparison& comparison, const Scope& scope) {
  const Recording* const before = comparison.before.get();
  const Recording* const after = comparison.after.get();
  using Row = Change<SiteId>;
  const auto where = [=](Row row) {
    return Whereabouts{after->sites[row.after].function, after->sites[row.after].location.shown()};
  };
  auto builder = begin_changes(after, comparison.sites, scope, where);
  builder.column({"kind"}, [=](Row row) { return key_of(after->sites[row.after].kind); })
      .column({"subject", "Site", Look::Name},
              [=](Row row) { return or_null(analysis::subjects_of(*after, after->sites[row.after]).front()); })
      .label([=](Row row) {
        const Site& site = after->sites[row.after];
        const std::string_view subject = analysis::subjects_of(*after, site).front();
        return subject.empty() ? title_of(site.kind) : short_name({.name = subject});
      });
  const auto add_state = [&builder](ColumnHead head, std::string_view dictionary_key, const Recording* recording,
                                    SiteId Row::* side) {
    builder.column(head, [=](Row row) { return key_of(cache_state(recording->sites[row.*side])); })
        .label([=](Row row) { return state_badge(recording->sites[row.*side]).text; })
        .tone([=](Row row) { return state_badge(recording->sites[row.*side]).tone; })
        .column({dictionary_key}, [=](Row row) { return recording->sites[row.*side].reads_dictionary; });
  };
  add_state({"before", "Before"}, "dictionary_before", before, &Row::before);
  add_state({"after", "After"}, "dictionary_after", after, &Row::after);
  builder.place([](Row row) { return row.after; });
  return end_changes(builder, after, where, "Every site that ran both times ended in the same state.");
}

Table tier_changes(const Comparison& comparison, const Scope& scope) {
  const Recording* const before = comparison.before.get();
  const Recording* const after = comparison.after.get();
  using Row = Change<FunctionId>;
  const auto where = [=](Row row) { return start_of(*after, row.after); };
  auto builder = begin_changes(after, comparison.tiers, scope, where);
  const auto add_tier = [&builder](ColumnHead head, const Recording* recording, FunctionId Row::* side) {
    builder.column(head, [=](Row row) { return or_null(key_of(recording->functions[row.*side].tier)); })
        .label([=](Row row) {
          const Tier tier = recording->functions[row.*side].tier;
          return tier == Tier::None ? "Not compiled" : title_of(tier);
        });
  };
  add_tier({"before", "Before"}, before, &Row::before);
  add_tier({"after", "After"}, after, &Row::after);
  builder.place([](Row row) { return row.after; });
  builder.note("Tiers depend on timing, and a function that is inlined sooner may need no code of its own.");
  return end_changes(builder, after, where, "Every function that ran both times reached the same tier.");
}

Table deopt_changes(const Comparison& comparison, const Scope& scope) {
  const Recording* const after = comparison.after.get();
  using Row = DeoptChange;
  const auto where = [=](const Row& row) {
    if (!row.example) return start_of(*after, row.function.after);
    return Whereabouts{row.function.after, after->deopts[row.example].frame.location.shown()};
  };
  auto builder = begin_changes(after, comparison.deopts, scope, where);
  builder.column({"reason", "Reason"}, [](const Row& row) { return row.reason; })
      .column({"before", "Before", Look::Count}, [](const Row& row) { return row.before; })
      .column({"after", "After", Look::Count}, [](const Row& row) { return row.after; })
      .tone([](const Row& row) { return tone_of_change(row.after < row.before); })
      .place([](const Row& row) { return row.example ? Place(row.example) : Place(row.function.after); });
  return end_changes(builder, after, where, "Every function deoptimized as often as before, for the same reasons.");
}

Table inlining_table(const Comparison& comparison, const Scope& scope) {
  static constexpr std::array kKeys{"not_inlined", "partly_inlined", "inlined"};
  static constexpr std::array kTitles{"Not inlined", "Partly inlined", "Inlined"};
  const Recording* const before = comparison.before.get();
  const Recording* const after = comparison.after.get();
  using Row = InliningChange;
  const auto where = [=](const Row& row) {
    const Position call =
        row.after.example ? after->locate(after->calls[row.after.example].position).shown() : Position();
    return call ? Whereabouts{row.caller.after, call} : start_of(*after, row.caller.after);
  };
  auto builder = begin_changes(after, comparison.inlining, scope, where);
  builder.column({"callee", "Callee", Look::Name}, [](const Row& row) { return row.callee; }).label([](const Row& row) {
    return analysis::stable_identifier(short_name({.name = row.callee}));
  });
  const auto add_verdict = [&builder](ColumnHead head, std::string_view reason_key, const Recording* recording,
                                      InliningVerdict Row::* side) {
    const auto reason = [=](const Row& row) {
      return (row.*side).refused > 0 ? recording->calls[(row.*side).example].reason : "";
    };
    builder.column({reason_key}, [=](const Row& row) { return or_null(reason(row)); })
        .column(head, [=](const Row& row) { return kKeys[(row.*side).rank()]; })
        .label([=](const Row& row) {
          return fmt::format("{}{}{}", kTitles[(row.*side).rank()], reason(row).empty() ? "" : ": ", reason(row));
        });
  };
  add_verdict({"before", "Before"}, "reason_before", before, &Row::before);
  add_verdict({"after", "After"}, "reason_after", after, &Row::after);
  builder.tone([](const Row& row) { return tone_of_change(row.after.rank() > row.before.rank()); })
      .place([](const Row& row) { return row.after.example ? Place(row.after.example) : Place(row.caller.after); });
  return end_changes(builder, after, where, "Optimised code inlined the same calls both times.");
}

Table changed_findings(const Recording& recording, const std::vector<FindingId>& changed, const Scope& scope) {
  return only_findings(findings_table(recording, scope), changed);
}

Card without_links(Card card) {
  const auto unlink = [](Text& text) {
    for (Span& span : text) span.link = {};
  };
  unlink(card.subtitle);
  for (Section& section : card.sections) {
    std::ranges::for_each(section.paragraphs, unlink);
    for (std::vector<Text>& row : section.rows) std::ranges::for_each(row, unlink);
    for (Entry& entry : section.entries) {
      unlink(entry.head);
      std::ranges::for_each(entry.body, unlink);
    }
    unlink(section.footnote);
  }
  return card;
}

/// Findings of the earlier run have one `tone` for all, and no links, since their places mean nothing in the open one.
void add_findings_section(Card& card, std::string title, const Recording& recording, const Table& findings,
                          std::optional<Tone> tone = {}) {
  if (findings.row_count == 0) return;
  Section& section = card.sections.emplace_back(Section{.title = std::move(title)});
  for (std::size_t row = 0; row < std::min(findings.row_count, kFindingsInCard); ++row) {
    const FindingId id = finding_at(findings, row);
    const Finding& finding = recording.findings[id];
    Text title_text = prose(finding.title);
    for (Span& span : title_text) span.link = tone ? Place() : Place(id);
    section.rows.push_back({{badge(key_of(finding.severity), tone.value_or(tone_of(finding.severity)))},
                            title_text,
                            prose(what_suffers(recording, finding)),
                            {muted(short_position(recording, finding.location.shown()))}});
  }
  keep_rows(section, kFindingsInCard, findings.row_count);
}

/// Empty unless both runs have enough ticks to tell.
std::string time_change(const Recording& before, const Recording& after) {
  if (std::min(before.profile.charged_ticks, after.profile.charged_ticks) < analysis::kTicksToRank) return {};
  return fmt::format(" The program's code took {} ticks before, and {} after.", grouped(before.profile.charged_ticks),
                     grouped(after.profile.charged_ticks));
}

ChangeList earlier_findings(ChangeList list, const Comparison& comparison, const std::vector<FindingId>& findings,
                            const Scope& scope, std::string when_empty) {
  list.table = changed_findings(*comparison.before, findings, scope);
  list.table.when_empty = std::move(when_empty);
  list.earlier_card = [before = comparison.before, place = std::exchange(list.table.place, nullptr)](std::size_t row) {
    return without_links(card(*before, place(row)).value_or(Card()));
  };
  return list;
}

/// What the verdict's title leaves out.
Text remarks_on(const Comparison& comparison, const Scope& scope, std::size_t added) {
  const Recording& before = *comparison.before;
  const Recording& after = *comparison.after;
  const std::size_t by_chance = changed_findings(after, comparison.findings.added_by_chance, scope).row_count;
  const std::size_t unlisted = changed_findings(before, comparison.findings.unlisted, scope).row_count;
  const std::size_t all = findings_in(after, scope).size();
  const std::size_t kept = all - added - by_chance;
  Text text{muted(all == 0 ? "The later run has no findings."
                           : fmt::format("{} as before.", counted(kept, "finding is", "findings are")))};
  if (by_chance + unlisted > 0) {
    text.push_back(muted(fmt::format(" {} in one run only, without proof of a change.",
                                     counted(by_chance + unlisted, "finding is", "findings are"))));
  }
  if (const std::string flaw = analysis::flaw_of_later(before, after); !flaw.empty())
    text.push_back(strong(fmt::format(" In the later run {}, so it proves no fix.", flaw)));
  if (const std::string flaw = analysis::flaw_of(before); !flaw.empty())
    text.push_back(strong(fmt::format(" In the earlier run {}, so it may have missed what seems new.", flaw)));
  if (lacks_caches(after)) text.push_back(strong(" Neither run has inline caches, so most faults are unseen."));
  if (before.version != after.version && !before.version.empty() && !after.version.empty())
    text.push_back(muted(fmt::format(" The runtime changed from {} to {}.", before.version, after.version)));
  if (const std::string time = time_change(before, after); !time.empty()) text.push_back(muted(time));
  return text;
}

}  // namespace

std::vector<ChangeList> change_lists(const Comparison& comparison, const Scope& scope) {
  const analysis::FindingChanges& findings = comparison.findings;
  Table added = changed_findings(*comparison.after, findings.added, scope);
  added.when_empty = "The later run has no finding that is surely new.";
  ChangeList unlisted = earlier_findings({.key = "unlisted", .title = "No longer listed"}, comparison,
                                         findings.unlisted, scope, "No finding is gone without proof of a fix.");
  unlisted.table.note =
      "These are not proven fixed: they are small enough to come and go, their access is still slow and only ran less, "
      "or the later run is not whole.";
  return {{"new", "New findings", std::move(added), kFindingsInCard},
          earlier_findings({.key = "fixed", .title = "Fixed findings", .rows_in_card = kFindingsInCard}, comparison,
                           findings.fixed, scope, "No finding of the earlier run is proven fixed."),
          earlier_findings({.key = "did_not_run", .title = "Did not run", .rows_in_card = kFindingsInCard}, comparison,
                           findings.did_not_run, scope, "The functions of all earlier findings ran again."),
          std::move(unlisted),
          {"sites", "Sites", site_changes(comparison, scope)},
          {"deopts", "Deopts", deopt_changes(comparison, scope)},
          {"inlining", "Inlining", inlining_table(comparison, scope)},
          {"tiers", "Tiers", tier_changes(comparison, scope)}};
}

Card comparison_card(const Comparison& comparison, const Scope& scope) {
  const Table added = changed_findings(*comparison.after, comparison.findings.added, scope);
  const Table fixed = changed_findings(*comparison.before, comparison.findings.fixed, scope);
  const Table not_run = changed_findings(*comparison.before, comparison.findings.did_not_run, scope);
  const bool is_unproven =
      not_run.row_count > 0 || !analysis::flaw_of_later(*comparison.before, *comparison.after).empty();
  Card card{.tone = added.row_count > 0   ? Tone::Bad
                    : is_unproven         ? Tone::Warning
                    : fixed.row_count > 0 ? Tone::Good
                                          : Tone::Neutral,
            .title = added.row_count + fixed.row_count == 0
                         ? "No finding is fixed or new"
                         : fmt::format("{} fixed, {} new", counted(fixed.row_count, "finding"), added.row_count),
            .subtitle = remarks_on(comparison, scope, added.row_count)};
  if (not_run.row_count > 0) card.title += fmt::format("; {} did not run", not_run.row_count);
  add_findings_section(card, "New", *comparison.after, added);
  add_findings_section(card, "Fixed", *comparison.before, fixed, Tone::Good);
  add_findings_section(card, "Did not run, or too little to tell", *comparison.before, not_run, Tone::Warning);
  return card;
}

std::string changes_as_markdown(const Card& card, const std::vector<ChangeList>& lists, std::size_t limit) {
  std::string text = to_markdown(card);
  for (const ChangeList& list : lists) {
    if (list.table.row_count <= list.rows_in_card) continue;
    Table shown = list.table;
    shown.row_count = std::min(shown.row_count, limit);
    const std::string count =
        list.table.row_count > limit ? fmt::format(" ({} of {})", limit, list.table.row_count) : "";
    text += fmt::format("\n**{}**{}\n\n{}", list.title, count, to_markdown(shown));
  }
  return text;
}

}  // namespace jitlens::present
