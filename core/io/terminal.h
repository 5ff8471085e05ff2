#pragma once

#include <cstdio>

namespace jitlens::io {

bool is_terminal(std::FILE* stream);

}  // namespace jitlens::io
