#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/recording.h"

// What stays the same of a name from one run, and one checkout, to the next.
namespace jitlens::analysis {

/// Without the numbers that compilers and runtimes hand out: "Cart::lambda$total$", "Cart$$Lambda::apply".
std::string stable_identifier(std::string_view name);

/// A site's callee, or its properties in sorted order. One empty name for a keyed access, whose keys are data.
std::vector<std::string_view> subjects_of(const Recording& recording, const Site& site);

/// Empty for no position.
std::string_view script_name(const Recording& recording, Position position);
std::vector<std::string_view> script_names(const Recording& recording);

/// For each name in `before` that has one, the name in `after` of the same file. The two may lie in different
/// checkouts or come from different servers.
std::map<std::string_view, std::string_view> match_scripts(const std::vector<std::string_view>& before,
                                                           const std::vector<std::string_view>& after);

}  // namespace jitlens::analysis
