#include "core/v8/present/view.h"

#include <array>

#include "core/base/wording.h"
#include "core/present/card_parts.h"
#include "core/present/columns.h"
#include "core/present/lists.h"
#include "core/v8/analysis/evaluated_names.h"
#include "core/v8/analysis/shape_label.h"
#include "core/v8/catalogue/deopts.h"
#include "core/v8/catalogue/inlining.h"
#include "core/v8/present/call_cards.h"
#include "core/v8/present/shape_comparison.h"
#include "core/v8/present/site_text.h"

namespace jitlens::present {
namespace {

constexpr Words kV8Words{
    .function = {"function", "Function"},
    .site = {"access", "Access", Look::Name},
    .site_owner = "Function",
    .compiler = "Tier",
    .hottest = "Hottest functions",
    .sites = "Sites",
    .no_sites = "None with feedback: it has no property access, or ran too few times.",
    .no_calls =
        "The input has no inlined calls. Record with `jitlens record`, for long enough that V8 optimises the code.",
    .graph_options = "node --trace-turbo"};

Section sites_by_colour(const Recording& recording, const Scope& scope) {
  std::array<std::uint64_t, 4> sites{};
  std::array<std::uint32_t, 4> ticks{};
  for (const Site& site : recording.sites) {
    if (site.kind == SiteKind::Call || !scope.includes(owner_of(recording, site.function, site.location))) continue;
    ++sites[static_cast<std::size_t>(health_of(site))];
    ticks[static_cast<std::size_t>(health_of(site))] += site.ticks;
  }
  Section section{.title = "Property accesses"};
  if (recording.sites.empty()) return section;
  for (const auto& [health, title] : {std::pair(Health::Bad, "Megamorphic"),
                                      {Health::Warning, "Polymorphic or dictionary"},
                                      {Health::Good, "Monomorphic"}}) {
    const auto index = static_cast<std::size_t>(health);
    section.rows.push_back({{badge(title, tone_of(health))},
                            {plain(counted(sites[index], "site"))},
                            {muted(share_of_time(recording, ticks[index]))}});
  }
  return section;
}

class V8View final : public V8ListsAndCards {
 public:
  const Words& words() const override { return kV8Words; }

  std::string function_label(const Recording& recording, FunctionId id) const override {
    return std::string(recording.functions[id].name);
  }

  std::string_view logged_name(const Recording& recording, FunctionId id) const override {
    return analysis::logged_name(recording, id);
  }

  std::string site_label(const Recording& recording, const Site& site, Names names) const override {
    return site_name(recording, site, names);
  }

  std::string site_detail(const Recording& recording, const Site& site) const override {
    return present::site_detail(recording, site);
  }

  std::string call_reason(const Recording& recording, CallId id) const override {
    return std::string(recording.calls[id].reason);
  }

  CallFacts call_facts(const Recording& recording, CallId id) const override {
    if (!recording.maps || recording.calls[id].outcome != Outcome::Refused) return {};
    return {.count = recording.maps->feedback.refusals.at(id).count};
  }

  // Maglev's code is replaced once it is hot, so what Maglev refuses matters little.
  bool is_harmless_refusal(const Recording& recording, CallId id) const override {
    const Call& call = recording.calls[id];
    return recording.compilations[call.compilation].tier == Tier::Maglev ||
           catalogue::explain_v8_refusal(call.reason).harmless;
  }

  CompilationFacts compilation_facts(const Recording& recording, CompilationId id) const override {
    const Compilation& code = recording.compilations[id];
    return {.fate = code.invalidated == kNoTime ? Fate::InUse : Fate::ThrownAway, .has_tree = is_optimised(code.tier)};
  }

  const catalogue::Explanation* meaning_of(const Recording& /*recording*/, const Deopt& deopt) const override {
    return catalogue::explain_v8_deopt(deopt.reason);
  }

  bool lacks(const Recording& recording, LogPart part) const override {
    return recording.maps && recording.count(part == LogPart::InlineCaches ? "ic" : "map_create") == 0;
  }

  bool can_have_findings(const Recording& recording) const override {
    return recording.maps || RuntimeView::can_have_findings(recording);
  }

  std::string_view findings_caveat(const Recording& recording) const override {
    if (lacks(recording, LogPart::InlineCaches))
      return "The log has no inline caches, so most findings cannot be made from it. Record with `--log-ic`, or with "
             "`jitlens record`.";
    if (!recording.maps && !recording.profile.ticks.empty())
      return "A CPU profile has no inline caches, so findings rest on samples alone.";
    if (!recording.profile.ticks.empty()) return {};
    return "The log has no ticks, so findings cannot be ranked by time. Record with `--prof`.";
  }

  // The list has what V8 logs. Calls are known only where there are ticks, and have the list of refusals.
  bool lists_site(const Site& site) const override { return site.kind != SiteKind::Call; }

  // Every function that ran has bytecode, which would bury the rest.
  bool lists_compilation(const Recording& recording, CompilationId id) const override {
    return is_optimised(recording.compilations[id].tier) && recording.compilations[id].function;
  }

  bool applies_to(const Recording& recording) const override {
    return recording.maps || !recording.profile.ticks.empty();
  }

  std::vector<ListKind> lists(const Recording& recording) const override {
    if (!recording.maps) return {{"functions", "Functions", functions_table}};
    return {{"functions", "Functions", functions_table}, {"sites", "Sites", sites_table},
            {"deopts", "Deopts", deopts_table},          {"shapes", "Shapes", v8_shapes},
            {"refusals", "Refusals", v8_refusals},       {"compilations", "Code", compilations_table}};
  }

  std::optional<Card> card(const Recording& recording, const Place& place) const override {
    if (const auto* const shape = std::get_if<ShapeId>(&place)) return v8_shape_card(recording, *shape);
    if (const auto* const code = std::get_if<CompilationId>(&place)) return v8_compilation_card(recording, *code);
    const auto* const call = std::get_if<CallId>(&place);
    if (call != nullptr && recording.calls[*call].outcome == Outcome::Refused) return v8_refusal_card(recording, *call);
    // There is nothing more to tell of an inlined call, so it has its callee's card.
    return RuntimeView::card(recording, call != nullptr ? Place(recording.calls[*call].callee) : place);
  }

  void extend_card(const Recording& recording, const Place& place, Card& card) const override {
    constexpr std::size_t kShapesShown = 6;
    const auto* const finding = std::get_if<FindingId>(&place);
    if (finding == nullptr) return;
    const Finding& about = recording.findings[*finding];
    if (const auto* const site = about.evidence.empty() ? nullptr : std::get_if<SiteId>(&about.evidence.front()))
      add_section(card, v8_keys_section(recording, recording.sites[*site]));
    const std::vector<analysis::ShapeFacts> shapes =
        analysis::contrasted(recording, about.shapes | std::views::take(kShapesShown));
    add_section(card, shape_rows(recording, shapes));
    add_section(card, shapes_side_by_side(recording, shapes));
  }

  void complete_overview(const Recording& recording, const Scope& scope, Card& overview) const override {
    add_section(overview, sites_by_colour(recording, scope));
  }

  std::optional<Location> location_of(const Recording& recording, const Place& place) const override {
    const auto* const shape = std::get_if<ShapeId>(&place);
    return shape != nullptr ? std::optional(recording.locate(recording.maps->entries[*shape].position)) : std::nullopt;
  }

  // Only the shapes of slow sites: describing all would mean reading most of the log again.
  void add_targets(const Recording& recording, const Scope& scope, std::vector<Target>& targets) const override {
    constexpr std::size_t kMostShapes = 2000;
    std::vector<const Site*> slow;
    for (const Site& site : recording.sites) {
      if (health_of(site) > Health::Good && scope.includes(owner_of(recording, site.function, site.location)))
        slow.push_back(&site);
    }
    sort_descending(slow, [](const Site* site) { return site->ticks; });
    HashSet<ShapeId> added;
    std::vector<ShapeId> shapes;
    for (const Site* site : slow) {
      for (const SeenShape& seen : site->shapes) {
        if (shapes.size() == kMostShapes) break;
        if (recording.maps->entries[seen.shape].is_described() && added.insert(seen.shape).second)
          shapes.push_back(seen.shape);
      }
    }
    const analysis::ShapeLabels labels(recording, shapes);
    for (const ShapeId shape : shapes) {
      targets.push_back({.name = labels.of(shape, Names::All),
                         .detail = short_position(recording, location_of(recording, shape)->shown()),
                         .kind = "shape",
                         .place = shape});
    }
  }
};

}  // namespace

const RuntimeView& v8_view() {
  static const V8View view;
  return view;
}

}  // namespace jitlens::present
