#pragma once

#include "core/model/listing.h"

namespace jitlens::hotspot::listings {

/// Writes the text that is shown, with its lines and folds.
void lay_out(Listing& listing);

}  // namespace jitlens::hotspot::listings
