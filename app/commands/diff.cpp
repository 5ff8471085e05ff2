#include "app/commands/command.h"

namespace jitlens::app {

Command diff_command(CLI::App& program) {
  return {program.add_subcommand("diff")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
