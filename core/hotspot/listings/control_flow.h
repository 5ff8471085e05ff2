#pragma once

#include "core/model/listing.h"

namespace jitlens::hotspot::listings {

/// Cuts instructions that come without blocks into blocks, at jumps and their targets.
void cut_into_blocks(Listing& listing);

/// Finds the loops, the cold blocks and the scope that each instruction stems from.
void analyse_flow(Listing& listing);

}  // namespace jitlens::hotspot::listings
