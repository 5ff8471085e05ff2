#include <oneapi/tbb/task_arena.h>

#include <random>

#include "tests/core/robustness/samples.h"
#include "tests/support/texts.h"

// The bundled example has what the small samples lack: findings, and enough ticks to rank them.
namespace jitlens::test {
namespace {

TEST(V8Example, ReadsTheSameAtAnyChunkSizeAndThreadCount) {
  const std::string expected = everything_in(*load_text(example_log()));
  for (const std::size_t chunk_bytes : {97, 4096, 10'000'000}) {
    for (const int threads : {1, 2}) {
      tbb::task_arena(threads).execute(
          [&] { EXPECT_EQ(everything_in(*load_text(example_log(), {.chunk_bytes = chunk_bytes})), expected); });
    }
  }
}

TEST(V8Example, OpensWhereverItIsCut) {
  std::mt19937 random(1);
  for (int round = 0; round < 25; ++round) {
    const std::string cut = example_log().substr(0, 40 + random() % (example_log().size() - 100));
    const auto recording = load_text(cut);
    EXPECT_EQ(recording->complete, cut.ends_with('\n')) << cut.size();
    EXPECT_FALSE(everything_in(*recording).empty());
  }
}

TEST(V8Example, OpensWithBytesOverwritten) {
  std::mt19937 random(2);
  for (int round = 0; round < 15; ++round) {
    std::string damaged = example_log();
    for (int byte = 0; byte < 3000; ++byte)
      damaged[40 + random() % (damaged.size() - 40)] = ",\n\\0-9xOI:"[random() % 10];
    const auto recording = load_text(damaged);
    EXPECT_FALSE(recording->problems.all().empty());
    EXPECT_FALSE(everything_in(*recording).empty());
  }
}

}  // namespace
}  // namespace jitlens::test
