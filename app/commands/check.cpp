#include "app/commands/command.h"

namespace jitlens::app {

Command check_command(CLI::App& program) {
  return {program.add_subcommand("check")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
