#pragma once

#include "core/hotspot/listings/switch_tables.h"
#include "core/model/listing.h"

namespace jitlens::hotspot::listings {

/// Whether the instruction after it can run next.
bool falls_through(const Instruction& instruction);

/// Cuts instructions that come without blocks into blocks, at jumps and their targets.
void cut_into_blocks(Listing& listing, const SwitchTables& switches);

}  // namespace jitlens::hotspot::listings
