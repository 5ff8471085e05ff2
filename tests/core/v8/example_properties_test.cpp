#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include <random>

#include "core/base/text.h"
#include "tests/support/loading.h"
#include "tests/support/paths.h"

namespace jitlens {
namespace {

const std::string& example_log() {
  static const std::string text = test::text_of(test::project_path("resources/examples/javascript/cart.log.xz"));
  return text;
}

// Touches every list, and the card of every row.
std::string everything_about(const Recording& recording) {
  std::string all;
  for (const present::ListKind& kind : present::lists(recording)) {
    all += test::list_json(recording, kind.name).dump();
    const present::Table table = kind.make(recording, {});
    for (std::size_t row = 0; table.place && row < std::min<std::size_t>(table.row_count, 30); ++row) {
      if (present::card(recording, table.place(row))) all += test::card_text(recording, table.place(row));
    }
  }
  for (const ScriptId script : recording.scripts.ids())
    all += std::to_string(present::annotate(recording, script).marks.size());
  return all;
}

TEST(V8Example, ReadsTheSameAtAnyChunkSizeAndThreadCount) {
  const std::string expected = everything_about(*test::load_text(example_log()));
  for (const std::size_t chunk_bytes : {97, 4096, 10'000'000}) {
    for (const int threads : {1, 2}) {
      tbb::task_arena(threads).execute([&] {
        EXPECT_EQ(everything_about(*test::load_text(example_log(), {.chunk_bytes = chunk_bytes})), expected);
      });
    }
  }
}

TEST(V8Example, ReadsTheSameAsUsersSaveIt) {
  const std::string expected = everything_about(*test::load_text(example_log()));
  const std::string stamp = "2027-01-02T03:04:05.1234567Z ";
  const std::string stamped = stamp + replace_all(example_log(), "\n", "\n" + stamp);
  for (const std::string& saved : {replace_all(example_log(), "\n", "\r\n"), "\xef\xbb\xbf" + example_log(), stamped,
                                   example_log().substr(0, example_log().size() - 1)}) {
    const auto recording = test::load_text(saved);
    EXPECT_TRUE(recording->complete);
    EXPECT_EQ(everything_about(*recording), expected);
  }
}

TEST(V8Example, OpensWhereverItIsCut) {
  std::mt19937 random(1);
  for (int round = 0; round < 25; ++round) {
    const std::string cut = example_log().substr(0, 40 + random() % (example_log().size() - 100));
    const auto recording = test::load_text(cut);
    EXPECT_EQ(recording->complete, cut.ends_with('\n')) << cut.size();
    EXPECT_FALSE(everything_about(*recording).empty());
  }
}

TEST(V8Example, OpensWithBytesOverwritten) {
  std::mt19937 random(2);
  for (int round = 0; round < 15; ++round) {
    std::string damaged = example_log();
    for (int byte = 0; byte < 3000; ++byte)
      damaged[40 + random() % (damaged.size() - 40)] = ",\n\\0-9xOI:"[random() % 10];
    const auto recording = test::load_text(damaged);
    EXPECT_FALSE(recording->problems.all().empty());
    EXPECT_FALSE(everything_about(*recording).empty());
  }
}

}  // namespace
}  // namespace jitlens
