#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/kernels.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(AsmCommand, PrintsTheListingItsCardsAndItsTerms) {
  const Finished run = run_jitlens({"asm", "-"}, text_of(kernels_path("opto.txt")));
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("02b  call,static Kernels::kept +; not inlined"));
  EXPECT_THAT(run.out,
              HasSubstr("kept was not inlined. The call is in inner, inlined into middle, inlined into outer."));
  EXPECT_THAT(run.out, testing::ContainsRegex("\\[Loop\\] +; uses vectors"));
  EXPECT_THAT(run.out, HasSubstr("L[n] is local slot n"));
  EXPECT_THAT(run.out, HasSubstr("ShouldNotReachHere"));
  EXPECT_GT(run.out.find("Checks whether the VM wants"), run.out.find("\nTerms\n"));
  EXPECT_THAT(run.out, HasSubstr("Safepoint poll: Checks whether the VM wants"));
  EXPECT_THAT(run_jitlens({"asm", kernels_path("opto.txt"), "--hot"}).out, Not(HasSubstr("ShouldNotReachHere")));
}

TEST(AsmCommand, JsonHasAnEntryForEachSlot) {
  const auto listings = nlohmann::json::parse(run_jitlens({"asm", kernels_path("opto.txt"), "--format", "json"}).out);
  ASSERT_EQ(listings.size(), 1);
  EXPECT_EQ(listings[0]["compile_id"], 27);
  EXPECT_EQ(listings[0]["method"], "Kernels::outer");
  const nlohmann::json& instructions = listings[0]["instructions"];
  const auto call = std::ranges::find_if(instructions, [](const nlohmann::json& one) { return one["offset"] == 0x2b; });
  ASSERT_NE(call, instructions.end());
  const nlohmann::json& middle = call->at("frames").at(1);
  EXPECT_EQ(middle["method"], "Kernels::middle");
  EXPECT_EQ(middle["bci"], 6);
  EXPECT_EQ(middle["line"], 33);
  EXPECT_EQ(middle["locals"], nlohmann::json({"_", "RBP"}));
  EXPECT_EQ(middle["stack"], nlohmann::json({"RBP"}));
}

TEST(AsmCommand, ChoosesByMethodAndSyntax) {
  const Finished run =
      run_jitlens({"asm", kernels_path("x86-jdk17.txt"), "--method", "Kernels.pick", "--syntax", "att"});
  EXPECT_THAT(run.out, HasSubstr("pushq   %rbp"));
  EXPECT_THAT(run.out, Not(HasSubstr("Kernels::add")));
  const Finished none = run_jitlens({"asm", kernels_path("x86-jdk17.txt"), "--method", "absent", "--format", "json"});
  EXPECT_EQ(nlohmann::json::parse(none.out), nlohmann::json::array());
  EXPECT_THAT(none.err, HasSubstr("Nothing matches"));
}

TEST(AsmCommand, SaysWhatToRecordWhereThereIsNoCode) {
  const Finished run = run_jitlens({"asm", "-"},
                                   "Compiled method (c1)  614  94  3  a.B::c (13 bytes)\n main code      "
                                   "[0x00007ff50cbb29c0,0x00007ff50cbb2ac0] = 256\n");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("hsdis"));
}

TEST(AsmCommand, NamesTheMissingPlugInWhereJdk8PrintedOnlyItsRefusal) {
  const std::string refusal = "Could not load hsdis-amd64.so; library not loadable; PrintAssembly is disabled\n";
  for (const std::string& input : {refusal, "<hotspot_log>\n<tty>\n" + refusal + "</tty>\n</hotspot_log>\n"}) {
    const Finished run = run_jitlens({"asm", "-"}, input);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("Install hsdis"));
  }
}

TEST(AsmCommand, TextFromTheLogCannotSteerTheTerminal) {
  const Finished run =
      run_jitlens({"asm", "-"}, "02b     call,static  a.B::c\a\n        # a.B::d\x9b @ bci:1 L[0]=_\n");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr(R"(::c\x07)"));
  EXPECT_EQ(run.out.find_first_of("\a\x9b"), std::string::npos);
}

TEST(AsmCommand, HotLeavesThePrologueOutOfJsonToo) {
  EXPECT_EQ(json_of({"asm", kernels_path("opto.txt")})[0]["instructions"][0]["offset"], 0);
  EXPECT_EQ(json_of({"asm", kernels_path("opto.txt"), "--hot"})[0]["instructions"][0]["offset"], 0x1a);
}

TEST(AsmCommand, KnowsTheIdiomsThatJdk21DoesNotName) {
  SKIP_WITHOUT_CORPUS();
  for (const char* file : {"hotspot/jdk21/Traps.asm-hex.xz", "hotspot/jdk21/Traps.asm-hsdis.xz"}) {
    const std::string all = run_jitlens({"asm", corpus_path(file)}).out;
    EXPECT_THAT(all,
                testing::AllOf(HasSubstr("entry barrier"), HasSubstr("marker after a call"), Not(HasSubstr("hlt -"))))
        << file;
    EXPECT_THAT(run_jitlens({"asm", corpus_path(file), "--hot"}).out, Not(HasSubstr("StubRoutines (final stubs)")))
        << file;
  }
}

}  // namespace
}  // namespace jitlens::test
