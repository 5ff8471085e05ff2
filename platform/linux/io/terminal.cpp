#include "core/io/terminal.h"

#include <unistd.h>

namespace jitlens::io {

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0;
}

}  // namespace jitlens::io
