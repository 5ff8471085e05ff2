#include <malloc.h>

#include "app/commands/command_line.h"

int main(int argc, char** argv) {
  // glibc raises this threshold as large blocks are freed, and then keeps a log's scratch memory for good.
  constexpr int kReturnedToSystemBytes = 1024 * 1024;
  ::mallopt(M_MMAP_THRESHOLD, kReturnedToSystemBytes);
  return jitlens::app::run_command_line(argc, argv, JITLENS_VERSION);
}
