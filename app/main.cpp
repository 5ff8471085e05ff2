#include "app/commands/command_line.h"
#include "app/memory.h"

int main(int argc, char** argv) {
  jitlens::app::tune_allocator();
  return jitlens::app::run_command_line(argc, argv, JITLENS_VERSION);
}
