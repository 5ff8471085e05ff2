#pragma once

#include <string>

#include "core/model/recording.h"

namespace jitlens::present {

/// "C2", "C1 level 3", "C2 OSR at bci 4"
std::string compiler_text(const Recording& recording, CompilationId id);
/// "#105 C2"
std::string compilation_label(const Recording& recording, CompilationId id);

}  // namespace jitlens::present
