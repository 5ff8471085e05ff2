#include "app/commands/command.h"

namespace jitlens::app {

Command annotate_command(CLI::App& program) {
  return {program.add_subcommand("annotate")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
