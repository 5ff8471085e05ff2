#include "platform/linux/preload/thinning.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "platform/linux/preload/live_map.h"
#include "platform/linux/preload/logged_maps.h"
#include "platform/linux/preload/own_code.h"
#include "platform/linux/preload/v8_switch.h"

namespace jitlens::preload {
namespace {

constinit LoggedMaps logged_maps;

/// Fields are numbered from 0.
std::string_view field_in(std::string_view record, int field) {
  for (; field > 0; --field) record.remove_prefix(record.find(',') + 1);
  return {record.data(), std::min(record.find(','), record.size())};
}

std::uint64_t address_in(std::string_view record, int field) {
  const std::string_view text = field_in(record, field);
  std::uint64_t address = 0;
  if (text.starts_with("0x")) std::from_chars(text.data() + 2, text.data() + text.size(), address, 16);
  return address;
}

void note_map(std::uint64_t address, bool is_described) {
  if (address == 0) return;
  const std::optional<LiveMap> map = LiveMap::at(address);
  LoggedMaps::Entry& entry = logged_maps.at(address);
  entry = {address, map ? map->fingerprint() : 0, true, entry.is_described || is_described};
}

/// Returns whether the reader had a shape there.
bool forget_map(std::uint64_t address) {
  return std::exchange(logged_maps.at(address), {.address = address}).is_known;
}

}  // namespace

void Thinning::set_switches() {
  cache_logging.set(!caches_.is_paused() && (!is_runner() || has_program_begun()));
  // A map that goes unlogged may take the place of a dead one, which only its fingerprint can tell.
  const bool misses_maps = shapes_.is_paused() && map_logging.is_found() && can_read_maps_;
  has_missed_maps_ = has_missed_maps_ || misses_maps;
  map_logging.set(!misses_maps);
}

void Thinning::pass_cache_record(std::string_view record, Bytes& log) {
  constexpr int kMapField = 7;
  if (!caches_.keeps(address_in(record, 1), record.size())) return;
  if (const std::optional<LiveMap> map = has_missed_maps_ ? LiveMap::at(address_in(record, kMapField)) : std::nullopt) {
    LoggedMaps::Entry& entry = logged_maps.at(map->address());
    if (const std::uint32_t fingerprint = map->fingerprint(); !entry.is_known || entry.fingerprint != fingerprint) {
      entry = {.address = map->address(), .fingerprint = fingerprint, .is_known = true};
      for (const std::string_view part :
           {{"map-create,"}, field_in(record, 2), {","}, field_in(record, kMapField), {"\n"}})
        log.add(part);
    }
  }
  log.add(record);
}

bool Thinning::keeps_map_event(std::string_view record) {
  // What is made in place of a retired map differs from it only in what its fields hold.
  constexpr double kCreditAfterRetiring = 20'000;
  had_event_ = true;
  const bool follows = std::exchange(follows_from_parent_, false);
  if (!shapes_.keeps(address_in(record, 5), record.size() + std::exchange(text_bytes_, 0))) return false;
  note_map(address_in(record, 4), follows);
  if (record.starts_with("map,Deprecate,") && has_program_begun()) texts_.raise_to(kCreditAfterRetiring);
  return true;
}

bool Thinning::keeps_map_text(std::string_view record) {
  if (shapes_.is_paused() || record.ends_with(",\n")) return false;
  text_bytes_ = record.size();
  if (is_text_optional_) texts_.spend(record.size());
  note_map(address_in(record, 2), true);
  return true;
}

void Thinning::pass(std::string_view record, std::int64_t now, Bytes& log) {
  const std::string_view kind = field_in(record, 0);
  bool is_kept = true;
  if (kind.ends_with("IC")) {
    pass_cache_record(record, log);
    is_kept = false;
  } else if (kind == "map") {
    is_kept = keeps_map_event(record);
  } else if (kind == "map-create") {
    is_kept = forget_map(address_in(record, 2)) || !shapes_.is_paused();
  } else if (kind == "map-details") {
    is_kept = keeps_map_text(record);
  } else {
    if (kind == "code-creation") {
      source_logging.set(wants_source_for(record) || isolates_ > 1);
      caches_.note_new_code(now);
      shapes_.note_new_code(now);
    }
    caches_.earn(now);
    shapes_.earn(now);
    if (has_program_begun()) texts_.earn(now);
  }
  if (is_kept) log.add(record);
  set_switches();
}

void Thinning::note_window_start() {
  caches_.start_anew();
  shapes_.start_anew();
}

void Thinning::decide_on_text(std::string_view start) {
  // Arrays, functions, errors and the like, which every program meets, have no more.
  constexpr std::uint32_t kMostPropertiesOfBuiltIn = 6;
  constexpr std::uint32_t kMostPropertiesOfSmallMap = 32;
  // The maps of a snapshot come in a row, without the events that tell their transitions.
  const bool is_in_row = !std::exchange(had_event_, false);
  const std::optional<LiveMap> map = LiveMap::at(address_in(start, 2));
  is_text_optional_ = follows_from_parent_ = false;
  if (!map) return map_describing.set(!shapes_.is_paused());
  can_read_maps_ = true;
  const std::uint32_t properties = map->property_count();
  const std::optional<LiveMap> parent = map->parent();
  follows_from_parent_ =
      parent && parent->property_count() + 1 == properties && logged_maps.at(parent->address()).is_described;
  const bool is_small = properties <= kMostPropertiesOfBuiltIn;
  is_text_optional_ = map->is_prototypes() || (follows_from_parent_ && !(is_in_row && is_small)) ||
                      (!is_small && (!has_program_begun() || properties > kMostPropertiesOfSmallMap));
  // An object that grows to hundreds of properties prints them all for each, and must leave credit for the others.
  const bool is_dear = properties > kMostPropertiesOfSmallMap || map->is_prototypes();
  const double reserve = is_dear ? kFullCreditForTexts / 2 : 0;
  map_describing.set(!shapes_.is_paused() && (!is_text_optional_ || texts_.left() > reserve));
}

}  // namespace jitlens::preload
