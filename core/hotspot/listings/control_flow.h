#pragma once

#include "core/model/listing.h"

namespace jitlens::hotspot::listings {

/// Finds the loops, the cold blocks and the scope that each instruction stems from.
void analyse_flow(Listing& listing);

}  // namespace jitlens::hotspot::listings
