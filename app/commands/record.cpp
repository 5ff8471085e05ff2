#include "app/commands/command.h"

namespace jitlens::app {

Command record_command(CLI::App& program) {
  return {program.add_subcommand("record")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
