#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/made_profile.h"
#include "tests/support/process.h"

namespace jitlens::test {
namespace {

std::string two_calls() {
  return made_profile({{"main@/a.js:1:9 parse@/a.js:5:9", 3}, {"main@/a.js:1:9", 1}});
}

TEST(ProfileCommand, PrintsTheCallTree) {
  const Finished run = run_jitlens({"profile", "-"}, two_calls());
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("100% +25% +main +a.js:1\n +75% +75% +parse +a.js:5\n"));
}

TEST(ProfileCommand, WritesTheHeaviestRowsBottomUpAsJson) {
  const Finished run = run_jitlens({"profile", "-", "--bottom-up", "--top", "2", "--format", "json"}, two_calls());
  EXPECT_EQ(nlohmann::json::parse(run.out), nlohmann::json::parse(R"([
      {"depth":0,"name":"parse","script":"/a.js","line":5,"column":9,"ticks":3,"original":null},
      {"depth":0,"name":"main","script":"/a.js","line":1,"column":9,"ticks":1,"original":null}])"));
}

TEST(ProfileCommand, CanLeaveOutDependencies) {
  const std::string profile =
      made_profile({{"main@/a.js:1:9 parse@/node_modules/p.js:5:9 scan@/node_modules/p.js:9:9"}});
  EXPECT_THAT(run_jitlens({"profile", "-"}, profile).out, testing::HasSubstr("scan"));
  EXPECT_THAT(run_jitlens({"profile", "-", "--no-dependencies"}, profile).out,
              testing::AllOf(testing::HasSubstr("parse"), testing::Not(testing::HasSubstr("scan"))));
}

}  // namespace
}  // namespace jitlens::test
