#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/present/topic.h"

// What views and commands show of a Recording, whatever its runtime. Pure functions, safe on any thread.
namespace jitlens::present {

/// The lists that have a meaning for this Recording, in the order of their tabs.
std::vector<ListKind> lists(const Recording& recording);
std::optional<Card> card(const Recording& recording, const Place& place);
/// The title of the place's card, or nothing.
std::string verdict(const Recording& recording, const Place& place);
Card overview(const Recording& recording, const Scope& scope);
/// Empty for a script without text.
Annotations annotate(const Recording& recording, ScriptId script);
/// Where in the source a place is. Its positions are none if that is unknown.
Location location_of(const Recording& recording, const Place& place);
/// Functions (hottest first), files, and what the topics add.
std::vector<Target> targets(const Recording& recording, const Scope& scope);

}  // namespace jitlens::present
