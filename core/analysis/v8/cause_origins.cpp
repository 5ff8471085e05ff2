#include "core/analysis/v8/cause_origins.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/base/text.h"

namespace jitlens::analysis {
namespace {

constexpr std::size_t kMostOrigins = 6;

bool is_the_runtimes(const Recording& recording, FunctionId function) {
  return !function || recording.functions[function].owner == Owner::Runtime;
}

// A class's definition makes its prototype's map, shortly before the first instance gets one.
Position class_defined_before(const MapTable& maps, ShapeId shape) {
  constexpr std::uint32_t kMapsSearched = 16;
  for (std::uint32_t back = 1; back <= std::min(kMapsSearched, shape.index()); ++back) {
    const MapEntry& entry = maps.entries[ShapeId(shape.index() - back)];
    if (entry.reason == "init class prototype") return entry.position;
  }
  return {};
}

void add_class(const Recording& recording, const ShapeFacts& shape, ShapeCause& cause) {
  const MapTable& maps = *recording.maps;
  const MapEntry& root = maps.entries[shape.root];
  const bool is_class = cause.kind == CauseKind::ClassPerCall && root.event == MapEvent::InitialMap;
  if (const FunctionId constructor = constructor_of(recording, shape)) {
    add_origin(recording, cause, recording.functions[constructor].location.logged,
               fmt::format("defines `{}`", recording.functions[constructor].name));
  } else if (const Position defined = is_class ? class_defined_before(maps, shape.root) : Position{}) {
    add_origin(recording, cause, defined, "defines the class");
  } else {
    add_origin(recording, cause, root.position ? root.position : maps.entries[shape.shape].position,
               fmt::format("makes `{}`", shape_label(shape)));
  }
}

auto users_sites(const Recording& recording) {
  return recording.functions |
         std::views::filter([](const Function& function) { return function.owner == Owner::User; }) |
         std::views::transform(&Function::sites) | std::views::join;
}

// The reads of `name` in the user's code at which the source goes on with `text`.
void add_uses(const Recording& recording, ShapeCause& cause, std::string_view name, std::string_view text,
              std::string_view note) {
  for (const SiteId id : users_sites(recording)) {
    const Site& site = recording.sites[id];
    if (site.keys.front() != name) continue;
    if (contains(source_from(recording, site.location.logged).substr(0, text.size() + 4), text))
      add_origin(recording, cause, site.location.logged, std::string(note));
  }
}

}  // namespace

void add_origin(const Recording& recording, ShapeCause& cause, Position position, std::string note) {
  if (!position || cause.origins.size() == kMostOrigins || recording.scripts[position.script].owner == Owner::Runtime)
    return;
  const auto same_line = [&](const Origin& origin) {
    const Position known = origin.location.shown();
    const Position shown = recording.locate(position).shown();
    return known.script == shown.script && known.line == shown.line;
  };
  if (std::ranges::none_of(cause.origins, same_line))
    cause.origins.push_back({.location = recording.locate(position), .note = std::move(note)});
}

void add_parting(const Recording& recording, const ShapeFacts& shape, const ShapeFacts& other,
                 const std::vector<std::string_view>& names, ShapeCause& cause) {
  const Position parted = names.empty() ? Position{} : where_added(recording, shape.shape, names.front());
  switch (cause.kind) {
    case CauseKind::OptionalProperty:
      for (const std::string_view name : names)
        add_origin(recording, cause, where_added(recording, shape.shape, name), fmt::format("adds `{}`", name));
      break;
    case CauseKind::ComputedNames:
      add_origin(recording, cause, parted, "adds properties whose names vary");
      break;
    case CauseKind::FieldRepresentation: {
      const std::vector<ShapeId> older = recording.maps->lineage(std::min(shape.shape, other.shape));
      for (const Deprecation& event : recording.maps->deprecations) {
        if (std::ranges::binary_search(older, event.shape))
          add_origin(recording, cause, event.position, "stores another kind of value in the field");
      }
      break;
    }
    case CauseKind::Dictionary:  // The fast shape of the pair is not at fault: see add_normalisations.
      break;
    case CauseKind::ClassPerCall:
    case CauseKind::DifferentClasses:
      add_class(recording, shape, cause);
      break;
    default:
      add_origin(recording, cause, parted ? parted : recording.maps->entries[shape.shape].position,
                 fmt::format("makes `{}`", shape_label(shape)));
  }
}

// Objects of unrelated code can share a dictionary map, so events of objects with the site's property come first.
void add_normalisations(const Recording& recording, const Site& site, ShapeCause& cause) {
  using Rank = std::tuple<bool, bool, std::uint32_t>;
  std::vector<std::pair<Rank, const Normalisation*>> ranked;
  for (const Normalisation& event : recording.maps->normalisations) {
    if (is_the_runtimes(recording, event.function) ||
        std::ranges::count(cause.shapes, event.to, &ShapeFacts::shape) == 0)
      continue;
    const auto from = recording.maps->details(event.from).value_or(nullptr);
    const bool has_key =
        from && std::ranges::find(from->properties, site.keys.front(), &Property::name) != from->properties.end();
    ranked.emplace_back(Rank(has_key, static_cast<bool>(event.position), event.count), &event);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  for (const auto& [rank, event] : ranked) {
    if (std::get<0>(rank) != std::get<0>(ranked.front().first)) break;
    if (cause.reason.empty()) cause.reason = event->reason;
    add_origin(recording, cause, event->position,
               event->reason == "DeletingProperty" ? "deletes a property" : "turns the object into a dictionary");
  }
  if (!ranked.empty()) return;
  if (is_sparse(cause)) {
    add_array_writers(recording, cause);
  } else {
    add_uses(recording, cause, "create", "create(null", "makes an object without a prototype");
  }
}

void add_array_writers(const Recording& recording, ShapeCause& cause) {
  const auto is_holey = [](const ShapeFacts& facts) {
    return facts.details->elements_kind.starts_with("HOLEY") && is_array(*facts.details);
  };
  if (std::ranges::any_of(cause.shapes, is_holey))
    add_uses(recording, cause, "Array", "Array(", "makes an array with holes");
  const auto in_cause = [&](const SeenShape& seen) {
    return std::ranges::count(cause.shapes, seen.shape, &ShapeFacts::shape) > 0;
  };
  for (const SiteId id : users_sites(recording)) {
    const Site& site = recording.sites[id];
    if (site.kind == SiteKind::KeyedStore && std::ranges::any_of(site.shapes, in_cause))
      add_origin(recording, cause, site.location.logged, "stores into an array of one of these kinds");
  }
}

}  // namespace jitlens::analysis
