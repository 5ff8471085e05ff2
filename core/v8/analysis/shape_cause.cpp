#include "core/v8/analysis/shape_cause.h"

#include <fmt/format.h>

#include <map>

#include "core/base/text.h"
#include "core/v8/analysis/cause_origins.h"
#include "core/v8/analysis/making.h"
#include "core/v8/analysis/shape_label.h"
#include "core/v8/analysis/source_clues.h"
#include "core/v8/model/map_table.h"

namespace jitlens::analysis {
namespace {

// In some versions, V8 keeps no transitions from a shape that `Object.setPrototypeOf` has made. It then gives the
// reason "prototype" for each property that is added, and the first of those is where the objects part.
void blame_change_of_prototype(const Recording& recording, ShapeCause& cause) {
  const auto& entries = recording.maps->entries;
  const auto is_unshared = [&](ShapeId id) {
    return id && entries[id].event == MapEvent::Transition && entries[id].reason == "prototype";
  };
  ShapeId first = cause.shapes.front().shape;
  if (!is_unshared(first)) return;
  while (is_unshared(entries[first].parent)) first = entries[first].parent;
  cause.has_new_prototype = true;
  if (const Position at = entries[first].position)
    cause.origins = {{.location = recording.locate(at), .note = "adds a property after the prototype was changed"}};
}

// Each is compared with every other, so the work grows with the square.
constexpr std::size_t kShapesCompared = 12;
constexpr std::size_t kKeysNamed = 6;
// One more than a polymorphic cache holds.
constexpr std::size_t kMegamorphicShapes = 5;

struct Pairing {
  const ShapeFacts* shape = nullptr;
  const ShapeFacts* nearest = nullptr;
  Difference difference;
};

void add_property(ShapeCause& cause, std::string_view name) {
  if (std::ranges::count(cause.properties, name) == 0) cause.properties.emplace_back(name);
}

// The shapes that missed most often are those that are still in use.
std::vector<ShapeFacts> sample_shapes(const Recording& recording, const Site& site) {
  std::vector<SeenShape> seen = shapes_of_one_run(recording, site);
  const auto retired = [&](const SeenShape& entry) { return recording.maps->entries[entry.shape].deprecated; };
  const std::size_t needed = health_of(site) == Health::Bad ? kMegamorphicShapes : 2;
  if (seen.size() - static_cast<std::size_t>(std::ranges::count_if(seen, retired)) >= needed)
    std::erase_if(seen, retired);
  std::erase_if(seen, [&](const SeenShape& entry) { return !recording.maps->entries[entry.shape].is_described(); });
  if (seen.size() > kShapesCompared) std::ranges::stable_sort(seen, std::greater(), &SeenShape::count);
  std::vector<ShapeFacts> sample = contrasted(recording, seen | std::views::take(kShapesCompared), &SeenShape::shape);
  std::erase_if(sample, [](const ShapeFacts& facts) { return !facts.details; });
  return sample;
}

std::optional<ShapeCause> many_keys(const Site& site) {
  if (!is_keyed(site.kind) || health_of(site) != Health::Bad) return std::nullopt;
  ShapeCause cause{.kind = CauseKind::ManyKeys};
  for (const std::string_view key : site.keys) {
    // A number is meant as an index, also if it is negative or a fraction.
    if (!contains(key, ",") && parse_decimal(key)) continue;
    if (cause.properties.size() < kKeysNamed) {
      cause.properties.emplace_back(key);
    } else {
      ++cause.more_properties;
    }
  }
  // A cache holds one name, or indices.
  const bool mixed = cause.properties.size() >= 2 || (cause.properties.size() == 1 && site.keys.size() > 1);
  return mixed ? std::optional(cause) : std::nullopt;
}

// A string has properties that programs do want to read, such as its characters.
bool is_boolean_or_number(const ShapeFacts& facts) {
  return is_one_of(facts.details->type, {"ODDBALL_TYPE", "HEAP_NUMBER_TYPE"});
}

// Which classes get to a base class's initialisers is not for the program to choose, but how the fields are set is.
void blame_field_initialisers(const Recording& recording, const Site& site, ShapeCause& cause) {
  const auto class_at = [&](const Site& store) {
    return store.kind == SiteKind::Store && health_of(store) > Health::Good
               ? class_with_field_at(recording, store.location.logged, store.keys.front())
               : std::string_view();
  };
  const std::string_view base = site.function ? class_at(site) : "";
  if (base.empty()) return;
  cause = {.kind = CauseKind::BaseClassFields, .shapes = std::move(cause.shapes), .object = base};
  for (const SiteId id : recording.functions[site.function].sites) {
    const Site& store = recording.sites[id];
    if (cause.properties.size() == kKeysNamed || class_at(store).empty()) continue;
    add_property(cause, store.keys.front());
    add_origin(recording, cause, store.location.logged,
               "declares the field " + property_in_words(recording, store.keys.front()));
  }
}

std::optional<ShapeCause> dictionary(const Recording& recording, const Site& site,
                                     const std::vector<ShapeFacts>& sample) {
  ShapeCause cause{.kind = CauseKind::Dictionary};
  std::ranges::copy_if(sample, std::back_inserter(cause.shapes), [&](const ShapeFacts& facts) {
    const MapEntry& entry = recording.maps->entries[facts.shape];
    return entry.hashed_names || (entry.hashed_elements && site.reads_dictionary);
  });
  const bool decisive =
      health_of(site) == Health::Bad ? 2 * cause.shapes.size() >= sample.size() : site.reads_dictionary;
  if (cause.shapes.empty() || !decisive) return std::nullopt;
  add_normalisations(recording, site, cause);
  return cause;
}

std::vector<Pairing> pair_with_nearest(const Recording& recording, const std::vector<ShapeFacts>& sample) {
  std::vector<Pairing> pairs;
  for (const ShapeFacts& shape : sample) {
    Pairing& pair = pairs.emplace_back(Pairing{.shape = &shape});
    for (const ShapeFacts& other : sample) {
      if (&other == &shape) continue;
      Difference difference = difference_between(recording, shape, other);
      if (pair.nearest == nullptr || difference.distance < pair.difference.distance)
        pair = {&shape, &other, std::move(difference)};
    }
    if (pair.difference.kind == CauseKind::ComputedNames &&
        !computes_names(recording, where_added(recording, shape.shape, pair.difference.in_first.front())))
      pair.difference.kind = CauseKind::DifferentProperties;
  }
  return pairs;
}

// Plain objects have no class to tell by, but no program writes out dozens of prototypes for one site.
bool has_fresh_prototypes(const Recording& recording, const Site& site, const std::vector<ShapeFacts>& sample) {
  constexpr std::size_t kMoreThanAnyoneWrites = 16;
  return site.shapes.size() > kMoreThanAnyoneWrites && std::ranges::all_of(sample, [&](const ShapeFacts& facts) {
           return facts.class_name == sample.front().class_name &&
                  shape_label(recording, facts, Names::All) == shape_label(recording, sample.front(), Names::All);
         });
}

}  // namespace

ShapeId retired_shape_at(const Recording& recording, const Site& site) {
  constexpr std::uint32_t kMissesOfManyObjects = 100;
  const MapTable& maps = *recording.maps;
  if (site.kind > SiteKind::KeyedStore || site.shapes.empty()) return {};
  const auto retired =
      std::ranges::find_if(site.shapes, [&](const SeenShape& seen) { return maps.entries[seen.shape].deprecated; });
  if (retired != site.shapes.end()) return retired->shape;
  // A record names the shape that the object has after it was moved.
  const SeenShape& most = *std::ranges::max_element(site.shapes, {}, &SeenShape::count);
  if (most.count < kMissesOfManyObjects) return {};
  for (const Deprecation& event : maps.deprecations | std::views::reverse) {
    if (event.next_shape <= most.shape && root_of(maps, event.shape) == root_of(maps, most.shape)) return event.shape;
  }
  return {};
}

std::optional<ShapeCause> migration_cause(const Recording& recording, ShapeId retired) {
  constexpr std::size_t kMapsSearched = 256;
  const MapTable& maps = *recording.maps;
  const ShapeFacts before = facts_of(recording, retired);
  const auto event = std::ranges::find(maps.deprecations, retired, &Deprecation::shape);
  if (!before.details || event == maps.deprecations.end()) return std::nullopt;
  // The maps that replace it are the next that are made.
  for (std::size_t index = event->next_shape.index();
       index < std::min(maps.entries.size(), event->next_shape.index() + kMapsSearched); ++index) {
    const ShapeFacts after = facts_of(recording, ShapeId(index));
    if (!after.details || after.root != before.root) continue;
    const auto [field, changed] = std::ranges::mismatch(before.details->properties, after.details->properties, {},
                                                        &Property::representation, &Property::representation);
    if (field == before.details->properties.end() || changed == after.details->properties.end() ||
        field->name != changed->name || field->representation == Representation::Unknown ||
        changed->representation == Representation::Unknown)
      continue;
    ShapeCause cause{.kind = CauseKind::FieldRepresentation, .shapes = {before, after}, .properties = {field->name}};
    add_origin(recording, cause, event->position, "stores another kind of value in the field");
    add_origin(recording, cause, where_added(recording, retired, field->name),
               fmt::format("gives {} its first value", property_in_words(recording, field->name)));
    return cause;
  }
  return std::nullopt;
}

namespace {

std::optional<ShapeCause> cause_in_log(const Recording& recording, const Site& site) {
  const std::vector<ShapeFacts> sample = sample_shapes(recording, site);
  if (std::optional<ShapeCause> cause = many_keys(site)) {
    if (!sample.empty() && std::ranges::all_of(sample, is_boolean_or_number)) {
      cause->kind = CauseKind::PrimitiveReceiver;
      cause->shapes = sample;
    }
    return cause;
  }
  if (std::optional<ShapeCause> cause = dictionary(recording, site, sample)) return cause;
  if (sample.size() < 2) return std::nullopt;

  const std::vector<Pairing> pairs = pair_with_nearest(recording, sample);
  std::map<CauseKind, std::size_t> votes;
  for (const Pairing& pair : pairs) ++votes[pair.difference.kind];
  const auto most_voted = [&] {
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  };
  const CauseKind winner = most_voted()->first;
  ShapeCause cause{.kind = winner == CauseKind::DifferentClasses && has_fresh_prototypes(recording, site, sample)
                               ? CauseKind::ClassPerCall
                               : winner};
  votes.erase(winner);
  if (!votes.empty() && 4 * most_voted()->second >= sample.size()) cause.second_kind = most_voted()->first;

  for (const Pairing& pair : pairs) {
    if (pair.difference.kind != winner) continue;
    for (const ShapeFacts* shape : {pair.shape, pair.nearest}) {
      if (std::ranges::count(cause.shapes, shape->shape, &ShapeFacts::shape) == 0) cause.shapes.push_back(*shape);
    }
    for (const std::string_view name : pair.difference.in_first) add_property(cause, name);
    for (const std::string_view name : pair.difference.in_second) add_property(cause, name);
    add_parting(recording, *pair.shape, *pair.nearest, pair.difference.in_first, cause);
    add_parting(recording, *pair.nearest, *pair.shape, pair.difference.in_second, cause);
  }
  // The order in which a megamorphic site met its shapes is chance.
  if (winner != CauseKind::OptionalProperty)
    std::ranges::sort(cause.origins, {}, [](const Origin& origin) { return origin.location.shown(); });
  if (winner == CauseKind::ElementsKind) add_array_writers(recording, site, cause);
  cause.new_shape_each_time =
      winner == CauseKind::DifferentConstruction && site.shapes.size() > kShapesCompared && cause.origins.size() == 1;
  if (cause.new_shape_each_time) blame_change_of_prototype(recording, cause);
  if (winner == CauseKind::Dictionary) add_normalisations(recording, site, cause);
  if (winner == CauseKind::OptionalProperty) {
    const ShapeFacts& smallest = *std::ranges::min_element(
        cause.shapes, {}, [](const ShapeFacts& facts) { return facts.details->properties.size(); });
    add_maker(recording, cause, recording.maps->entries[smallest.shape].position, smallest);
  }
  const bool by_names = winner == CauseKind::PropertyOrder || winner == CauseKind::OptionalProperty ||
                        winner == CauseKind::DifferentProperties;
  cause.parsed = by_names && std::ranges::all_of(cause.shapes, [&](const ShapeFacts& facts) {
                   return parses_data(recording, recording.maps->entries[facts.shape].position);
                 });
  return cause;
}

}  // namespace

std::optional<ShapeCause> cause_at(const Recording& recording, const Site& site) {
  // A megamorphic site logs only some of its shapes.
  constexpr std::size_t kShapesOfGenericCode = 24;
  if (health_of(site) <= Health::Good || site.kind > SiteKind::KeyedStore) return std::nullopt;
  std::optional<ShapeCause> cause = cause_in_log(recording, site);
  if (!cause) return cause;
  cause->object = cause->new_shape_each_time ? spread_in_literal_at(recording, cause->origins.front().location.logged)
                                             : receiver_at(recording, site.location);
  if (cause->kind == CauseKind::DifferentClasses) blame_field_initialisers(recording, site, *cause);
  const bool are_unrelated = cause->kind == CauseKind::DifferentClasses || cause->kind == CauseKind::MixedTypes ||
                             cause->kind == CauseKind::DifferentProperties || cause->kind == CauseKind::ComputedNames;
  // A package cannot choose its users' objects, and its user cannot edit the package.
  const auto is_users = [&](const Origin& origin) {
    return recording.scripts[origin.location.shown().script].owner == Owner::User;
  };
  const bool serves_its_user = site.function && recording.functions[site.function].owner == Owner::Dependency &&
                               std::ranges::count_if(cause->origins, is_users) > 1;
  const bool has_many_makers = cause->kind != CauseKind::ComputedNames && !cause->parsed &&
                               shapes_of_one_run(recording, site).size() >= kShapesOfGenericCode;
  cause->is_generic = are_unrelated && (serves_its_user || has_many_makers);
  return cause;
}

}  // namespace jitlens::analysis
