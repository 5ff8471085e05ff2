#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/paths.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> site_lines(const json& sites) {
  std::vector<std::string> lines;
  for (const json& site : sites) {
    std::string& line = lines.emplace_back();
    for (const json& caller : site["path"]) line += caller.get<std::string>() + " > ";
    line += site["callee"].get<std::string>() + " " + site["depth"].dump() + " " + site["bci"].dump();
  }
  return lines;
}

TEST(InliningCommand, FailedKeepsThePathToEachFailure) {
  const json trees = json_of({"inlining", java_example(), "--method", "Shop.checkout", "--failed"});
  ASSERT_FALSE(trees.empty());
  EXPECT_EQ(trees.back()["compiler"], "c2");
  std::vector<std::string> calls;
  for (const json& call : trees.back()["calls"])
    calls.push_back(call["callee"].get<std::string>() + " " + call["inlined"].dump());
  EXPECT_THAT(calls, ElementsAre("shop.Shop::total true", "shop.Shop$Item::price false", "shop.Shop::delivery true",
                                 "shop.Shop::shipping false"));
}

TEST(ReplayCommand, OneMethodRecordedTwiceWithOtherChildrenIsSuspect) {
  const ScratchFolder folder;
  const auto file =
      folder.write("inline.log", "compile A r ()V -1 4 inline 4 0 -1 A r ()V 1 1 A f ()V 2 8 A g ()V 1 5 A f ()V\n");
  const json report = json_of({"replay", file});
  EXPECT_THAT(site_lines(report["at_risk"]), ElementsAre("A::r > A::f > A::g 2 8"));
  EXPECT_EQ(report["at_risk"][0]["certain"], false);

  const Finished other = run_jitlens({"replay", file, "--original", java_example()});
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("no inline tree for A::r"));
  EXPECT_EQ(run_jitlens({"replay"}).status, 2);
}

TEST(ReplayCommand, ARecordThatTwoMethodsShareIsSuspectUnderEither) {
  const ScratchFolder folder;
  const auto file = folder.write("inline.log",
                                 "compile A r ()V -1 4 inline 6 0 -1 A r ()V 1 1 A e ()V 2 8 A g ()V "
                                 "1 3 A f ()V 2 8 A g ()V 1 5 A f ()V\n");
  EXPECT_THAT(site_lines(json_of({"replay", file})["at_risk"]), ElementsAre("A::r > A::f > A::g 2 8"));
}

TEST(ReplayCommand, SaysWhenItStopsLookingForSuspicions) {
  std::string records = "compile A r ()V -1 4 inline 201 0 -1 A r ()V";
  for (int bci = 0; bci < 100; ++bci)
    records += " 1 " + std::to_string(bci) + " A f ()V 2 " + std::to_string(bci) + " A g ()V";
  const ScratchFolder folder;
  const auto file = folder.write("inline.log", records + "\n");
  const json report = json_of({"replay", file});
  EXPECT_EQ(report["at_risk"].size(), 1000);
  EXPECT_EQ(report["complete"], false);
  EXPECT_THAT(run_jitlens({"replay", file}).out, HasSubstr("there may be more"));
}

TEST(ReplayCommand, FlagsExactlyHelperUnderSeldom) {
  SKIP_WITHOUT_CORPUS();
  const auto only_helper = ElementsAre("Twice::cousins > Twice::seldom > Twice::helper 2 8");
  for (const std::string jdk : {"jdk8", "jdk11", "jdk17", "jdk21", "jdk25"}) {
    SCOPED_TRACE(jdk);
    const std::string stem = corpus_path("hotspot") / jdk / "Twice-cousins";
    EXPECT_THAT(
        site_lines(json_of({"replay", stem + ".replay.xz", "--original", stem + ".replay-original.xz"})["at_risk"]),
        only_helper);
    EXPECT_THAT(site_lines(json_of({"replay", stem + ".inline.xz", "--classpath",
                                    corpus_path("hotspot/workloads/classes.jar")})["at_risk"]),
                only_helper);
    if (!std::filesystem::exists(stem + ".replay-rerun.xz")) continue;
    EXPECT_THAT(
        site_lines(json_of({"replay", stem + ".replay.xz", "--rerun", stem + ".replay-rerun.xz"})["differences"]),
        only_helper);
  }
}

TEST(ReplayCommand, PastedTreesDifferAtTheSecondCopy) {
  SKIP_WITHOUT_CORPUS();
  const json report = json_of({"replay", "--original", corpus_path("pasted/replay-original.txt"), "--rerun",
                               corpus_path("pasted/replay-rerun.txt")});
  EXPECT_THAT(site_lines(report["at_risk"]), ElementsAre("foo::f0 > foo::f1 > bar::f2 3 2"));
  EXPECT_EQ(site_lines(report["differences"]), site_lines(report["at_risk"]));
  EXPECT_EQ(report["at_risk"][0]["reason"], "NodeCountInliningCutoff");
}

}  // namespace
}  // namespace jitlens::test
