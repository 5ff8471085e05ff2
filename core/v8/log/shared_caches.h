#pragma once

#include <span>

#include "core/model/recording.h"
#include "core/v8/log/script_table.h"

namespace jitlens::v8 {

/// V8 gives all reads of `x.name` in one function a single cache, and all stores another, so each position logs only a
/// part of its history. Links the sites that share one. `changed_elsewhere`, a sorted part of `sites`, are those whose
/// cache was in a state that none of their own records had put it in.
void link_shared_caches(std::span<const SiteId> sites, std::span<const SiteId> changed_elsewhere,
                        const ScriptTable& scripts, Recording& recording);

}  // namespace jitlens::v8
