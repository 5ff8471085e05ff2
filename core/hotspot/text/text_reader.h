#pragma once

#include "core/model/reader.h"

namespace jitlens::hotspot {

/// PrintCompilation and PrintInlining, as printed or through -Xlog, among a program's own output.
Reader text_reader();

}  // namespace jitlens::hotspot
