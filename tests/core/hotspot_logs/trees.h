#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

#include "core/model/recording.h"

namespace jitlens::test {

/// What `jitlens inlining --format json` prints for one compilation.
nlohmann::json tree_json(const Recording& recording, CompilationId id);
/// A line for each call: two spaces a level, then "+", "-" or "?", the bci, the callee and the reason.
std::vector<std::string> tree_lines(const Recording& recording, CompilationId id);
/// In the first run.
CompilationId compilation_numbered(const Recording& recording, std::uint32_t compile_id);
std::vector<std::string> problem_kinds(const Recording& recording);

}  // namespace jitlens::test
