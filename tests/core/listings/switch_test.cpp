#include <gmock/gmock.h>

#include "core/present/listings/opened_listing.h"
#include "tests/support/loading.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

TEST(SwitchTables, TheCasesFollowTheirJumpAndSoBelongToTheLoop) {
  constexpr std::size_t kCases = 24;
  std::string cases;
  for (std::size_t key = 0; key < kCases; ++key) cases += fmt::format("case {}: a = a * {} + 1; break;", key, key + 33);
  const std::string two_switches = fmt::format("switch (op) {{{0}}} switch (op ^ 1) {{{0}}}", cases);
  const ScratchFolder folder;
  const std::filesystem::path source = folder.write("Machine.java", R"(class Machine {
    static int run(int[] ops) { int a = 1; for (int op : ops) {)" + two_switches +
                                                                        R"(} return a; }
    public static void main(String[] args) {
      int[] ops = java.util.stream.IntStream.range(0, 26).toArray();
      for (int i = 0; i < 30000; i++) run(ops);
    }})");
  const auto recording = load_text(
      run_program({"java", "-Xbatch", "-XX:-TieredCompilation", "-XX:-UseOnStackReplacement", "-XX:LoopMaxUnroll=1",
                   "-XX:+UnlockDiagnosticVMOptions", "-XX:CompileCommand=quiet",
                   "-XX:CompileCommand=compileonly,Machine::run", "-XX:CompileCommand=print,Machine::run", source})
          .out);
  const auto listing = present::open_listing(*recording, ListingId(0))->code;

  std::size_t jumps = 0;
  for (const Instruction& instruction : listing->instructions) {
    if (instruction.flow != Flow::IndirectJump || listing->blocks[instruction.block].aside == Aside::Stubs) continue;
    const CodeBlock& block = listing->blocks[instruction.block];
    EXPECT_EQ(block.successors.size(), kCases);
    if (!block.loop) continue;
    ++jumps;
    for (const CodeBlockId next : block.successors) EXPECT_EQ(listing->blocks[next].loop, block.loop);
  }
  EXPECT_EQ(jumps, 2U);
}

}  // namespace
}  // namespace jitlens::test
