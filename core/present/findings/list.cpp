#include "core/present/findings/list.h"

#include <algorithm>

#include "core/analysis/compare/baseline.h"
#include "core/analysis/heat.h"
#include "core/analysis/lines/hot_lines.h"
#include "core/base/overloaded.h"
#include "core/present/columns.h"
#include "core/present/findings/reach.h"

namespace jitlens::present {
namespace {

bool happened_in(const Recording& recording, const Scope& scope, const analysis::TickCounts& heat,
                 const Place& evidence) {
  const auto compiled_then = [&](CompilationId id) { return scope.includes(recording.compilations[id].installed); };
  return std::visit(Overloaded{[&](SiteId id) { return recording.profile.ticks.empty() || heat.sites[id] > 0; },
                               [&](FunctionId id) { return recording.profile.ticks.empty() || heat.self[id] > 0; },
                               [&](DeoptId id) { return scope.includes(recording.deopts[id].time); },
                               [&](CallId id) { return compiled_then(recording.calls[id].compilation); }, compiled_then,
                               [](const auto&) { return true; }},
                    evidence);
}

Value origins_value(const Recording& recording, const Finding& finding) {
  List origins;
  for (const Origin& origin : finding.origins) {
    if (origin.location.shown()) origins.push_back(position_value(recording, origin.location.shown()));
  }
  return origins;
}

Value functions_value(const Recording& recording, const Finding& finding) {
  List functions;
  for (const analysis::FindingPart& part : analysis::identity_of(recording, finding).parts) {
    List subjects;
    for (const std::string& subject : part.subjects) subjects.push_back(or_null(subject));
    functions.emplace_back(Object{
        {"function", or_null(part.function)}, {"script", or_null(part.script)}, {"subjects", std::move(subjects)}});
  }
  return functions;
}

}  // namespace

Tone tone_of(Severity severity) {
  return severity == Severity::High ? Tone::Bad : severity == Severity::Medium ? Tone::Warning : Tone::Info;
}

IdVector<FindingId, Heat> costs_in(const Recording& recording, const Scope& scope) {
  IdVector<FindingId, Heat> costs;
  for (const Finding& finding : recording.findings) costs.add(finding.cost);
  if (!scope.time) return costs;
  const auto savings = analysis::savings_in(recording, {.time = scope.time});
  const analysis::TickCounts heat = analysis::heat_in(recording, {.time = scope.time});
  const auto in_time = [&](const Place& evidence) { return happened_in(recording, scope, heat, evidence); };
  for (const FindingId id : costs.ids()) {
    const std::vector<Place>& evidence = recording.findings[id].evidence;
    const bool happened = evidence.empty() || std::ranges::any_of(evidence, in_time);
    costs[id].share = savings[id].value_or(happened ? costs[id].share : 0);
  }
  return costs;
}

std::vector<FindingId> findings_in(const Recording& recording, const Scope& scope) {
  const IdVector<FindingId, Heat> costs = costs_in(recording, scope);
  std::vector<FindingId> ids = recording.findings.ids_where([&](FindingId id) {
    const Finding& finding = recording.findings[id];
    // The user can fix what slows a dependency down if the cause is in their own code.
    const auto origin_in_scope = [&](const Origin& origin) {
      return origin.location.shown() && scope.includes(owner_of(recording, {}, origin.location));
    };
    const bool owned = !finding.function || scope.includes(owner_of(recording, finding.function, finding.location)) ||
                       std::ranges::any_of(finding.origins, origin_in_scope);
    return owned && (costs[id].share > 0 || finding.cost.share == 0);
  });
  if (scope.time && std::ranges::all_of(costs, &Heat::is_measured))
    std::ranges::stable_sort(ids, std::greater(), [&](FindingId id) { return costs[id].share; });
  return ids;
}

Table findings_table(const Recording& recording, const Scope& scope) {
  std::vector<FindingId> rows = findings_in(recording, scope);
  const std::size_t out_of_scope = recording.findings.size() - rows.size();
  const auto finding = [&recording](FindingId id) -> const Finding& { return recording.findings[id]; };
  const auto function = [=, &recording](FindingId id) {
    return finding(id).function ? &recording.functions[finding(id).function] : nullptr;
  };
  TableBuilder table(std::move(rows), out_of_scope);
  table.column({"kind"}, [=](FindingId id) { return finding(id).kind; })
      .column({"severity"}, [=](FindingId id) { return key_of(finding(id).severity); })
      .column({"title", "Finding"}, [=](FindingId id) { return finding(id).title; })
      .label([=](FindingId id) { return plain_text(prose(finding(id).title)); })
      .tone([=](FindingId id) { return tone_of(finding(id).severity); });
  const bool has_shares =
      std::ranges::any_of(recording.findings, [](const Finding& any) { return any.cost.is_measured; });
  ColumnHead share{"share", has_shares ? "Time" : "", Look::Share,
                   "Share of the program's time that a repair may save."};
  share.follows_range = scope.time && !scope.thread;
  table.column(share, [costs = costs_in(recording, scope)](FindingId id) { return costs[id].measured(); })
      .column({"function", "Function", Look::Name},
              [=](FindingId id) { return function(id) ? Value(function(id)->name) : Value(); })
      .label([=](FindingId id) { return function(id) ? short_name(*function(id)) : ""; });
  add_where_column(table, recording, [=](FindingId id) { return finding(id).location; });
  if (!has_shares) {
    table.column({.title = "Severity"}, [=](FindingId id) { return static_cast<int>(finding(id).severity); })
        .label([=](FindingId id) { return key_of(finding(id).severity); });
  }
  add_position_fields(table, recording, [=](FindingId id) { return finding(id).location.shown(); });
  table.column({"subject"}, [=](FindingId id) { return or_null(finding(id).subject); })
      .column({"is_ceiling"}, [=](FindingId id) { return finding(id).is_ceiling; })
      .column({"cause"}, [=](FindingId id) { return finding(id).cause; })
      .column({"advice"}, [=](FindingId id) { return finding(id).advice; })
      .column({"origins"}, [=, &recording](FindingId id) { return origins_value(recording, finding(id)); })
      .column({"functions"}, [=, &recording](FindingId id) { return functions_value(recording, finding(id)); })
      .column({"runtime"}, [&recording](FindingId) { return key_of(recording.runtime); })
      .column({"format_version"}, [](FindingId) { return analysis::kBaselineVersion; })
      .place([](FindingId id) { return id; });
  if (table.rows().empty()) table.when_empty("No findings. " + reach_of_findings(recording));
  return table.note(ranking_caveat(recording)).build();
}

}  // namespace jitlens::present
