#include "app/commands/command.h"

namespace jitlens::app {

Command window_command(CLI::App& program) {
  return {&program, [] { return fail("The window is not built yet."); }};
}

}  // namespace jitlens::app
