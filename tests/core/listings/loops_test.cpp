#include <gmock/gmock.h>

#include "core/present/listings/listing_links.h"
#include "tests/support/kernels.h"
#include "tests/support/loading.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr std::string_view kAllocatingLoop = R"(public class Filler {
    static Object kept;
    static class Wide { long a, b, c, d, e, f; }
    static void fill(int[] lengths) {
        for (int at = 0; lengths[at] != 0; at = lengths[at]) {
            kept = new Object[] {new long[at], new Wide()};
        }
    }
    public static void main(String[] args) {
        for (int i = 0; i < 20000; i++) fill(new int[] {2, 3, 1, 0});
    }
})";

TEST(ListingLoops, ClearingANewArrayIsNeitherALoopNorVectorCode) {
  const ScratchFolder folder;
  ASSERT_EQ(run_program({"javac", "-J-XX:TieredStopAtLevel=1", folder.write("Filler.java", kAllocatingLoop)}).status,
            0);
  const Finished run =
      run_program({"java", "-Xbatch", "-XX:-TieredCompilation", "-XX:+UseSerialGC", "-XX:+UnlockDiagnosticVMOptions",
                   "-XX:+DebugNonSafepoints", "-XX:CompileCommand=print,Filler::fill", "-cp", folder.path(), "Filler"});
  const auto recording = load_text(run.out);
  for (const Syntax syntax : {Syntax::Intel, Syntax::Att}) {
    const present::OpenedListing listing = listing_of(*recording, "fill", syntax);
    if (listing.code->architecture != "x86-64") GTEST_SKIP() << "Only x86 clears inline";
    ASSERT_THAT(std::string(listing.code->text.text()), HasSubstr(" js "));
    ASSERT_EQ(listing.code->loops.size(), 1);
    EXPECT_EQ(listing.code->loops[LoopId(0)].vector_instructions, 0);
  }

  const present::OpenedListing listing = listing_of(*recording, "fill");
  const auto poll = std::ranges::find_if(listing.code->instructions, [&](const Instruction& one) {
    return one.idiom == Idiom::SafepointPoll && listing.code->blocks[one.block].loop;
  });
  ASSERT_NE(poll, listing.code->instructions.end());
  EXPECT_THAT(card_text(*recording, listing.place(poll->line)),
              ContainsRegex("wait for the loop at.B[0-9]+.*finds references here in (r|the stack at)"));
}

TEST(ListingFrames, NamesakesKeepTheirClass) {
  const auto recording = load_text(
      "02b     call,static  a.Log::write\n        # a.Base::append @ bci:1  L[0]=_\n"
      "        # a.Text::append @ bci:2  L[0]=_\n        # a.App::run @ bci:3  L[0]=_\n        # OopMap{off=48}\n");
  const present::OpenedListing listing = listing_of(*recording, "");
  const std::uint32_t call = line_with(listing.code->text, "call");
  constexpr std::string_view kChain = "Base::append, inlined into Text::append, inlined into run";
  EXPECT_THAT(present::ListingLinks(listing).origin_text(call), HasSubstr(kChain));
  EXPECT_THAT(card_text(*recording, listing.place(call)), HasSubstr(kChain));
}

TEST(ListingFrames, SoDoACalleeAndItsCallerOfOneName) {
  const auto recording = load_text(
      "02b     call,static  a.Bytes::hash\n        # a.Text::hash @ bci:1  L[0]=_\n"
      "        # a.App::run @ bci:3  L[0]=_\n        # OopMap{off=48}\n");
  const present::OpenedListing listing = listing_of(*recording, "");
  EXPECT_THAT(card_text(*recording, listing.place(line_with(listing.code->text, "call"))),
              HasSubstr("Bytes::hash was not inlined. The call is in Text::hash, inlined into run."));
}

}  // namespace

}  // namespace jitlens::test
