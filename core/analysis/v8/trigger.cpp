#include "core/analysis/v8/trigger.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "core/model/map_table.h"

namespace jitlens::analysis {
namespace {

constexpr Time kSameMoment = 300;
constexpr std::size_t kDeoptsExamined = 16;

// The user's change that is nearest in time to the deopt.
Position change_at(const Recording& recording, const Deopt& deopt) {
  Position nearest;
  Time gap = kSameMoment;
  const auto consider = [&](RunId run, Time time, Position position) {
    if (run != deopt.run || std::abs(time - deopt.time) >= gap || !position ||
        recording.scripts[position.script].owner == Owner::Runtime)
      return;
    gap = std::abs(time - deopt.time);
    nearest = position;
  };
  for (const Deprecation& event : recording.maps->deprecations)
    consider(recording.maps->entries[event.shape].run, event.time, event.position);
  if (nearest) return nearest;
  for (const MapEntry& map : recording.maps->entries) consider(map.run, map.created, map.position);
  for (const Site& site : recording.sites) {
    if (site.kind != SiteKind::Store && site.kind != SiteKind::KeyedStore && site.kind != SiteKind::StoreGlobal)
      continue;
    for (const StateChange& change : site.history) consider(change.run, change.time, site.location.logged);
  }
  return nearest;
}

}  // namespace

std::optional<Origin> trigger_of(const Recording& recording, const std::vector<DeoptId>& deopts) {
  std::map<Position, std::size_t> times;
  std::size_t examined = 0;
  for (const DeoptId id : deopts) {
    if (recording.deopts[id].kind != "dependency-change" || examined == kDeoptsExamined) continue;
    ++examined;
    ++times[change_at(recording, recording.deopts[id])];
  }
  for (const auto& [position, count] : times) {
    if (position && 2 * count > examined)
      return Origin{.location = recording.locate(position), .note = "changes an object at the moment of the deopts"};
  }
  return std::nullopt;
}

}  // namespace jitlens::analysis
