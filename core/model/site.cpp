#include "core/model/site.h"

#include <algorithm>
#include <array>

namespace jitlens {

std::string_view key_of(SiteState state) {
  static constexpr std::array kKeys{"no_feedback",       "uninitialized", "monomorphic",
                                    "recompute_handler", "polymorphic",   "homomorphic",
                                    "megadom",           "megamorphic",   "generic"};
  return kKeys[static_cast<std::size_t>(state)];
}

std::string_view title_of(SiteState state) {
  static constexpr std::array kTitles{"No feedback",        "Uninitialised", "Monomorphic",
                                      "Handler recomputed", "Polymorphic",   "Homomorphic",
                                      "Mega-DOM",           "Megamorphic",   "Generic"};
  return kTitles[static_cast<std::size_t>(state)];
}

std::string_view title_of(SiteKind kind) {
  static constexpr std::array kTitles{"read",        "store",        "keyed read",    "keyed store",
                                      "global read", "global store", "array literal", "call"};
  return kTitles[static_cast<std::size_t>(kind)];
}

SiteState cache_state(const Site& site) {
  return std::max(site.final_state, site.shared_state);
}

Health health_of(SiteState state) {
  if (state >= SiteState::MegaDom) return Health::Bad;
  if (state >= SiteState::Polymorphic) return Health::Warning;
  return state >= SiteState::Monomorphic ? Health::Good : Health::Unknown;
}

Health health_of(const Site& site) {
  const Health health = health_of(cache_state(site));
  return health == Health::Good && site.reads_dictionary ? Health::Warning : health;
}

bool calls_builtin(const Site& site, SiteState state) {
  return state >= SiteState::Homomorphic || site.reads_dictionary;
}

std::tuple<Health, SiteState, std::uint32_t> badness_of(const Site& site) {
  return {health_of(site), cache_state(site), site.ticks};
}

}  // namespace jitlens
