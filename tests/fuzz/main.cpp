#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <cstdint>
#include <cstdlib>
#include <span>

#include "core/base/text.h"
#include "tests/fuzz/targets/targets.h"

namespace {

using namespace jitlens;

const fuzz::Target* chosen_target = nullptr;
fuzz::Surroundings surroundings;

}  // namespace

// libFuzzer leaves the arguments that start with two dashes to the program.
// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares it.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  for (std::string_view argument : std::span(*arguments, *count)) {
    if (take_prefix(argument, "--target=")) chosen_target = fuzz::find_target(argument);
    if (take_prefix(argument, "--scratch=")) surroundings.scratch = argument;
    if (take_prefix(argument, "--classes=")) surroundings.classes = argument;
  }
  if (chosen_target != nullptr && !surroundings.scratch.empty()) return 0;
  fmt::print(stderr, "Start this through tests/fuzz/run.\n");
  std::exit(2);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer declares it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen_target->run({reinterpret_cast<const char*>(bytes), size}, surroundings);
  return 0;
}
