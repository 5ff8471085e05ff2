#include "app/commands/command_line.h"

int main(int argc, char** argv) {
  return jitlens::app::run_command_line(argc, argv, JITLENS_VERSION);
}
