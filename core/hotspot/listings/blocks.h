#pragma once

#include "core/model/listing.h"

namespace jitlens::hotspot::listings {

/// Whether the instruction after it can run next.
bool falls_through(const Instruction& instruction);

/// Cuts instructions that come without blocks into blocks, at jumps and their targets.
void cut_into_blocks(Listing& listing);

}  // namespace jitlens::hotspot::listings
