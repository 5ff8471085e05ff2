#include "app/commands/command.h"

namespace jitlens::app {

Command asm_command(CLI::App& program) {
  return {program.add_subcommand("asm")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
