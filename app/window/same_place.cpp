#include "app/window/same_place.h"

#include <cstdlib>

#include "core/base/overloaded.h"
#include "core/present/names.h"
#include "core/present/present.h"

namespace jitlens::app {
namespace {

// Of the ids that `accepts`, the one with the least `distance`. None if there is none.
template <typename RowId>
RowId nearest(auto&& ids, auto accepts, auto distance) {
  RowId best;
  for (const RowId id : ids) {
    if (accepts(id) && (!best || distance(id) < distance(best))) best = id;
  }
  return best;
}

class PlaceMatcher {
 public:
  PlaceMatcher(const Recording& before, const Recording& after) : before_(before), after_(after) {}

  Place match(const Place& place) const {
    const Place found = std::visit(
        Overloaded{[&](FunctionId id) { return if_found(function(id)); }, [&](SiteId id) { return if_found(site(id)); },
                   [&](DeoptId id) { return if_found(deopt(id)); }, [&](FindingId id) { return if_found(finding(id)); },
                   [&](CompilationId id) { return if_found(compilation(id)); },
                   [&](BytecodePlace at) { return if_found(function(at.function)); },
                   [&](ShapeId id) { return target(id); },
                   [&](const GraphPlace& at) { return target(GraphPlace{.graph = at.graph}); },
                   [&](const ListingPlace& at) { return target(ListingPlace{.listing = at.listing}); },
                   [](const auto&) { return Place(); }},
        place);
    return is_somewhere(found) ? found : if_found(position(present::location_of(before_, place).shown()));
  }

 private:
  static Place if_found(auto thing) { return thing ? Place(thing) : Place(); }

  static auto apart(Position first, Position second) {
    return std::pair(std::llabs(std::int64_t{first.line} - second.line),
                     std::llabs(std::int64_t{first.column} - second.column));
  }

  bool in_same_file(ScriptId old, ScriptId id) const {
    return !old || !id || present::file_name(before_.scripts[old]) == present::file_name(after_.scripts[id]);
  }

  FunctionId function(FunctionId id) const {
    if (!id) return {};
    const Function& old = before_.functions[id];
    return nearest<FunctionId>(
        after_.functions.ids(),
        [&](FunctionId other) {
          const Function& candidate = after_.functions[other];
          return candidate.name == old.name && candidate.signature == old.signature &&
                 in_same_file(old.location.shown().script, candidate.location.shown().script);
        },
        [&](FunctionId other) { return apart(after_.functions[other].location.shown(), old.location.shown()); });
  }

  // It moves as far as the function that starts last before it did.
  Position position(Position old) const {
    if (!old) return {};
    Position moved = old;
    moved.script = nearest<ScriptId>(
        after_.scripts.ids(), [&](ScriptId id) { return in_same_file(old.script, id); },
        [&](ScriptId id) { return after_.scripts[id].name != before_.scripts[old.script].name; });
    const auto start = [&](FunctionId id) { return before_.functions[id].location.shown(); };
    const auto around = nearest<FunctionId>(
        before_.functions.ids(),
        [&](FunctionId id) { return start(id).script == old.script && start(id).line > 0 && start(id) <= old; },
        [&](FunctionId id) { return old.line - start(id).line; });
    if (const FunctionId now = function(around); now && after_.functions[now].location.shown().line > 0) {
      moved.line = after_.functions[now].location.shown().line + (old.line - start(around).line);
    }
    return moved;
  }

  SiteId site(SiteId id) const {
    const Site& old = before_.sites[id];
    const FunctionId owner = function(old.function);
    if (!owner) return {};
    const Position expected = position(old.location.shown());
    const auto first_key = [](const Site& site) { return site.keys.empty() ? std::string_view() : site.keys.front(); };
    return nearest<SiteId>(
        after_.functions[owner].sites,
        [&](SiteId other) {
          const Site& candidate = after_.sites[other];
          return candidate.kind == old.kind && first_key(candidate) == first_key(old);
        },
        [&](SiteId other) { return apart(after_.sites[other].location.shown(), expected); });
  }

  DeoptId deopt(DeoptId id) const {
    const Deopt& old = before_.deopts[id];
    const FunctionId owner = function(old.frame.function);
    if (!owner) return {};
    const Position expected = position(old.frame.location.shown());
    return nearest<DeoptId>(
        after_.functions[owner].deopts, [&](DeoptId other) { return after_.deopts[other].reason == old.reason; },
        [&](DeoptId other) { return apart(after_.deopts[other].frame.location.shown(), expected); });
  }

  FindingId finding(FindingId id) const {
    const Finding& old = before_.findings[id];
    const FunctionId owner = function(old.function);
    return nearest<FindingId>(
        after_.findings.ids(),
        [&](FindingId other) {
          return after_.findings[other].kind == old.kind && after_.findings[other].function == owner;
        },
        [&](FindingId other) { return after_.findings[other].title != old.title; });
  }

  // The last one of its kind.
  CompilationId compilation(CompilationId id) const {
    const Compilation& old = before_.compilations[id];
    const FunctionId owner = function(old.function);
    if (!owner) return {};
    return nearest<CompilationId>(
        after_.functions[owner].compilations,
        [&](CompilationId other) { return after_.compilations[other].tier == old.tier; },
        [&](CompilationId other) { return std::pair(after_.compilations[other].osr != old.osr, ~other.index()); });
  }

  // By the name that the go-to box has for it.
  Place target(const Place& place) const {
    const std::vector<present::Target> olds = present::targets(before_, present::Scope::everything());
    const auto old = std::ranges::find(olds, place, &present::Target::place);
    if (old == olds.end()) return {};
    Place found;
    for (const present::Target& candidate : present::targets(after_, present::Scope::everything())) {
      if (candidate.kind != old->kind || candidate.name != old->name) continue;
      if (candidate.detail == old->detail) return candidate.place;
      if (!is_somewhere(found)) found = candidate.place;
    }
    return found;
  }

  const Recording& before_;
  const Recording& after_;
};

}  // namespace

Place same_place(const Recording& before, const Place& place, const Recording& after) {
  return PlaceMatcher(before, after).match(place);
}

}  // namespace jitlens::app
