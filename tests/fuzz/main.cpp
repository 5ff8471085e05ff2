#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <cstdint>
#include <cstdlib>
#include <span>

#include "core/base/text.h"
#include "tests/fuzz/targets/mutation.h"
#include "tests/fuzz/targets/targets.h"

namespace {

using namespace jitlens;

const fuzz::Target* chosen_target = nullptr;
fuzz::Surroundings surroundings;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these.

// libFuzzer leaves the arguments that start with two dashes to the program.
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

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  chosen_target->run({reinterpret_cast<const char*>(bytes), size}, surroundings);
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t room, unsigned seed) {
  std::minstd_rand random(seed);
  if (random() % 3 == 0) return LLVMFuzzerMutate(bytes, size, room);
  std::string text(bytes, bytes + size);
  for (auto changes = 1 + random() % 8; changes > 0; --changes) fuzz::mutate_text(text, random);
  return text.copy(reinterpret_cast<char*>(bytes), room);
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
