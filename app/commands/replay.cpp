#include "app/commands/command.h"

namespace jitlens::app {

Command replay_command(CLI::App& program) {
  return {program.add_subcommand("replay")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
