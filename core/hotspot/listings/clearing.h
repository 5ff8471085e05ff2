#pragma once

#include <vector>

#include "core/model/listing.h"

// On x86 the VM fills a new object or array with zeros inline, with small loops and vector stores. They are one
// instruction to C2, and say nothing about the program's loops.
namespace jitlens::hotspot::listings {

/// Takes the vector marks off those instructions. Returns, by block, whether it is inside the clearing of an array.
std::vector<bool> discount_clearing(Listing& listing);

}  // namespace jitlens::hotspot::listings
