#include "core/v8/log/site_table.h"

#include <algorithm>
#include <tuple>

#include "core/base/text.h"
#include "core/model/map_table.h"
#include "core/v8/log/escapes.h"

namespace jitlens::v8 {
namespace {

constexpr std::size_t kComparedInTurn = 32;
// A site that is reset again and again keeps the start of its history, and its end.
constexpr std::size_t kLongestHistory = 24;

bool looks_up_in_hash_table(const IcRecord& record, const MapEntry& map) {
  if (record.kind > SiteKind::KeyedStore) return false;
  const bool by_index = record.kind >= SiteKind::KeyedLoad && parse_integer<std::uint32_t>(record.key);
  return by_index ? map.hashed_elements : map.hashed_names;
}

}  // namespace

std::size_t SiteTable::KeyHash::operator()(const Key& key) const {
  const std::uint64_t point = std::uint64_t{key.position.line} << 32U | key.position.column;
  return SpreadHash::spread(SpreadHash::spread(point) + std::uint64_t{key.position.script.index()} * 8 +
                            static_cast<std::uint64_t>(key.kind));
}

SiteTable::SiteTable(Recording& recording, const ScriptTable& scripts) : recording_(recording), scripts_(scripts) {}

SiteId SiteTable::site_at(const SourcePoint& point, SiteKind kind) {
  SiteId& id = by_key_[{.position = point.position, .kind = kind}];
  if (!id) {
    in_run_.add({});
    id = recording_.sites.add({.location = {.logged = point.position}, .function = point.function, .kind = kind});
  }
  return id;
}

SiteId SiteTable::find(const Key& key) const {
  const auto found = by_key_.find(key);
  return found != by_key_.end() ? found->second : SiteId();
}

// V8 measured the callee's offset against the caller's text. An inlined access has run before, so it is a known site.
SiteId SiteTable::site_by_offset(const SourcePoint& logged, const IcRecord& record) {
  const SourceText* const text = scripts_.text(logged.position.script);
  const SiteId as_logged = find({.position = logged.position, .kind = record.kind});
  if (as_logged || text == nullptr || logged.position.line == 0)
    return as_logged ? as_logged : site_at(logged, record.kind);
  const auto offset =
      static_cast<std::uint32_t>(text->utf16_at(text->byte_at({logged.position.line, logged.position.column})));
  const bool keyed = record.kind == SiteKind::KeyedLoad || record.kind == SiteKind::KeyedStore;
  const std::string key = property_key(record.key);
  for (const ScriptId script : recording_.scripts.ids()) {
    const Position position = scripts_.position_at(script, offset);
    const SiteId site = position ? find({.position = position, .kind = record.kind}) : SiteId();
    if (site && (keyed || std::ranges::count(recording_.sites[site].keys, key) > 0)) return site;
  }
  return site_at(logged, record.kind);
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

bool SiteTable::add_shape(SiteId id, ShapeId shape) {
  std::vector<SeenShape>& shapes = recording_.sites[id].shapes;
  const auto first_shapes = std::span(shapes).first(std::min(shapes.size(), kComparedInTurn));
  auto index =
      static_cast<std::size_t>(std::ranges::find(first_shapes, shape, &SeenShape::shape) - first_shapes.begin());
  if (index == kComparedInTurn) index = many_shapes_.emplace(std::tuple(id, shape), shapes.size()).first->second;
  const bool is_new = index == shapes.size();
  if (is_new) shapes.push_back({.shape = shape});
  ++shapes[index].count;
  return is_new;
}

void SiteTable::add(const IcRecord& record, SiteId id, ShapeId shape, RunId run) {
  Site& site = recording_.sites[id];
  ++site.records;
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
    const SiteId site = find({.position = position, .kind = kind});
    if (site && (!worst || health_of(recording_.sites[site]) > health_of(recording_.sites[worst]))) worst = site;
  }
  return worst;
}

void SiteTable::end_run() {
  for (const SiteId id : std::exchange(seen_in_run_, {})) {
    Site& site = recording_.sites[id];
    const InRun ended = std::exchange(in_run_[id], {});
    site.final_state = std::max(site.final_state, ended.state);
    site.reads_dictionary = site.reads_dictionary || ended.dictionary;
  }
}

}  // namespace jitlens::v8
