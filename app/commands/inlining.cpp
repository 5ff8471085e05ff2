#include "app/commands/command.h"

namespace jitlens::app {

Command inlining_command(CLI::App& program) {
  return {program.add_subcommand("inlining")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
