#include "app/commands/command.h"

namespace jitlens::app {

Command graph_command(CLI::App& program) {
  return {program.add_subcommand("graph")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
