#pragma once

#include "core/model/recording.h"

namespace jitlens::app {

/// What a place in `before` has become in a newer recording of the same program, whose ids are all different and whose
/// lines may have moved. Where the thing itself is gone, its line or its function stands in; else nowhere.
Place same_place(const Recording& before, const Place& place, const Recording& after);

}  // namespace jitlens::app
