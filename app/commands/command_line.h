#pragma once

namespace jitlens::app {

/// Parses the arguments, runs the command that they name and returns the exit status.
int run_command_line(int argc, char** argv, const char* version);

}  // namespace jitlens::app
