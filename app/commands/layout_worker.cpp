#include "app/commands/command.h"

namespace jitlens::app {

Command layout_worker_command(CLI::App& program) {
  return {program.add_subcommand("layout_worker")->group(""), [] { return fail("This command is not built yet."); }};
}

}  // namespace jitlens::app
