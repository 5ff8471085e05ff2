#pragma once

#include "views/shared/context.h"
#include "views/shared/page.h"

namespace jitlens::views {

/// None if the recording has nothing for them.
Pages make_transition_pages(Context& context);

}  // namespace jitlens::views
