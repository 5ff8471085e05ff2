#include "core/v8/log/site_table.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/base/text.h"
#include "core/v8/log/escapes.h"
#include "core/v8/log/shared_caches.h"
#include "core/v8/model/map_table.h"

namespace jitlens::v8 {
namespace {

// Up to this many keys or shapes of one site, comparing each is quicker than a hash table.
constexpr std::size_t kComparedInTurn = 32;
// A site that is reset again and again keeps the start of its history, and its end.
constexpr std::size_t kLongestHistory = 24;

bool looks_up_in_hash_table(const IcRecord& record, const MapEntry& map) {
  if (record.kind > SiteKind::KeyedStore) return false;
  const bool by_index = record.kind >= SiteKind::KeyedLoad && parse_integer<std::uint32_t>(record.key);
  return by_index ? map.hashed_elements : map.hashed_names;
}

}  // namespace

SiteId SiteTable::site_at(const SourcePoint& point, SiteKind kind) {
  SiteId& id = by_place_[{point.position.script, point.position.line, point.position.column, kind}];
  if (!id) {
    in_run_.add({});
    id = recording_.sites.add({.location = {.logged = point.position}, .function = point.function, .kind = kind});
  }
  return id;
}

// Optimised code has only accesses that ran before, so the site is a known one, of the function or of one inlined into
// it.
SiteId SiteTable::site_by_key(FunctionId function, const IcRecord& record) {
  const auto access_of = [](SiteKind kind, std::string_view key) {
    return std::tuple(kind, is_keyed(kind) ? nullptr : key.data());
  };
  for (; indexed_in_run_ < seen_in_run_.size(); ++indexed_in_run_) {
    const Site& site = recording_.sites[seen_in_run_[indexed_in_run_]];
    for (const std::string_view key : site.keys | std::views::take(is_keyed(site.kind) ? 1 : kComparedInTurn))
      by_access_[access_of(site.kind, key)].push_back(seen_in_run_[indexed_in_run_]);
  }

  const std::string_view key = recording_.strings.intern(property_key(record.key));
  const ScriptId script = recording_.functions[function].location.logged.script;
  // Those of the function, of its script, and of any script.
  std::array<std::vector<SiteId>, 3> candidates;
  for (const SiteId id : by_access_[access_of(record.kind, key)]) {
    if (in_run_[id].state != record.from) continue;
    const Site& site = recording_.sites[id];

    candidates[site.function == function ? 0 : site.location.logged.script == script ? 1 : 2].push_back(id);
  }
  const auto* const nearest = std::ranges::find_if_not(candidates, &std::vector<SiteId>::empty);
  return nearest != candidates.end() && nearest->size() == 1 ? nearest->front() : SiteId();
}

void SiteTable::add_key(SiteId id, std::string_view field) {
  std::vector<std::string_view>& keys = recording_.sites[id].keys;
  const bool is_plain = field.find('\\') == std::string_view::npos && !field.ends_with(')');
  if (is_plain && !keys.empty() && keys.front() == field) return;
  const std::string_view key = recording_.strings.intern(is_plain ? field : property_key(field));
  const auto first_keys = keys | std::views::take(kComparedInTurn);
  if (std::ranges::any_of(first_keys, [&](std::string_view known) { return known.data() == key.data(); })) return;
  if (keys.size() < kComparedInTurn || many_keys_.emplace(id, key.data()).second) keys.push_back(key);
}

// Past a few shapes, records are only appended: looking each up in a table would miss the processor's cache.
bool SiteTable::add_shape(SiteId id, ShapeId shape) {
  std::vector<SeenShape>& shapes = recording_.sites[id].shapes;
  const bool many = shapes.size() > kComparedInTurn;
  const auto known =
      std::ranges::find(many ? shapes.end() - 1 : shapes.begin(), shapes.end(), shape, &SeenShape::shape);
  if (known != shapes.end()) {
    ++known->count;
    return false;
  }
  if (shapes.size() == kComparedInTurn) with_many_shapes_.push_back(id);
  shapes.push_back({.shape = shape, .count = 1});
  return !many;
}

void SiteTable::merge_repeated_shapes() {
  struct Slot {
    SiteId site;
    std::uint32_t index = 0;
  };
  IdVector<ShapeId, Slot> slots;
  slots.resize(recording_.maps->entries.size());
  for (const SiteId id : with_many_shapes_) {
    std::vector<SeenShape> merged;
    for (const SeenShape& seen : recording_.sites[id].shapes) {
      Slot& slot = slots[seen.shape];
      if (slot.site != id) {
        slot = {id, static_cast<std::uint32_t>(merged.size())};
        merged.push_back({.shape = seen.shape});
      }
      merged[slot.index].count += seen.count;
    }
    recording_.sites[id].shapes = std::move(merged);
  }
}

void SiteTable::add(const IcRecord& record, SiteId id, ShapeId shape, RunId run) {
  Site& site = recording_.sites[id];
  add_key(id, record.key);
  const bool new_shape = shape && add_shape(id, shape);
  // Code that has no feedback yet logs too, and must not reset the site.
  if (record.to == SiteState::NoFeedback) return;

  InRun& now = in_run_[id];
  if (!std::exchange(now.seen, true)) seen_in_run_.push_back(id);
  if (record.to != now.state || record.to != record.from || (new_shape && record.to < SiteState::Homomorphic) ||
      record.to == SiteState::Polymorphic) {
    if (site.history.size() == kLongestHistory) site.history.pop_back();
    site.history.push_back({.time = record.time, .run = run, .shape = shape, .from = record.from, .to = record.to});
  }

  if (record.from > std::max(now.state, SiteState::Uninitialized) && record.from != SiteState::RecomputeHandler &&
      !std::exchange(now.changed_elsewhere, true))
    changed_elsewhere_.push_back(id);
  now.state = record.to;
  site.worst_state = std::max(site.worst_state, record.to);
  if (shape && record.to < SiteState::Homomorphic) {
    const bool keeps_earlier_shapes = record.to == SiteState::Polymorphic;
    now.dictionary =
        (keeps_earlier_shapes && now.dictionary) || looks_up_in_hash_table(record, recording_.maps->entries[shape]);
  }
}

SiteId SiteTable::find(Position position) const {
  SiteId worst;
  for (const SiteKind kind : {SiteKind::Load, SiteKind::Store, SiteKind::KeyedLoad, SiteKind::KeyedStore,
                              SiteKind::LoadGlobal, SiteKind::StoreGlobal}) {
    const auto found = by_place_.find({position.script, position.line, position.column, kind});
    const SiteId site = found != by_place_.end() ? found->second : SiteId();
    if (site && (!worst || health_of(recording_.sites[site]) > health_of(recording_.sites[worst]))) worst = site;
  }
  return worst;
}

void SiteTable::end_run(const ScriptTable& scripts) {
  merge_repeated_shapes();
  by_access_.clear();
  indexed_in_run_ = 0;
  for (const SiteId id : seen_in_run_) {
    Site& site = recording_.sites[id];
    const InRun ended = std::exchange(in_run_[id], {});
    site.final_state = std::max(site.final_state, ended.state);
    site.reads_dictionary = site.reads_dictionary || ended.dictionary;
  }
  std::ranges::sort(changed_elsewhere_);
  link_shared_caches(std::exchange(seen_in_run_, {}), std::exchange(changed_elsewhere_, {}), scripts, recording_);
}

}  // namespace jitlens::v8
