#pragma once

#include <cstddef>
#include <ostream>

#include "core/model/recording.h"

namespace jitlens::fuzz {

/// Prints the overview and the first `most` of everything else: rows with their cards, sources, graphs and listings.
/// Much of an input is parsed only when it is shown, so loading alone tries too little.
void print_everything(std::ostream& out, const Recording& recording, std::size_t most);

}  // namespace jitlens::fuzz
