#include <gmock/gmock.h>

#include "core/present/findings/list.h"
#include "tests/commands/record/workshop.h"
#include "tests/support/loading.h"

namespace jitlens::test {
namespace {

using testing::HasSubstr;

/// Two functions that are slow for different reasons, one after the other.
constexpr const char* kTwoPhases = R"(
const rows = Array.from({length: 500}, (_, id) => ({['kind' + id % 8]: true, price: id}));
function warmUp() { let sum = 0; for (const row of rows) sum += row.price; return sum; }
function serve() { return new Intl.NumberFormat('de').format(1.5); }
for (const work of [warmUp, serve]) for (const end = Date.now() + 1000; Date.now() < end;) for (let n = 0; n < 50; n++) work();)";

class Range : public testing::Test, protected Workshop {
 protected:
  std::vector<std::string> blamed_in(const std::string& range) const {
    std::vector<std::string> functions;
    for (const auto& finding : json_of({"list", "findings", beside("run"), "--range", range}))
      functions.push_back(finding["function"]);
    return functions;
  }
};

TEST_F(Range, FindingsAreThoseOfTheRange) {
  ASSERT_EQ(record("run", {"node", write("phases.js", kTwoPhases)}).status, 0);
  const auto whole = load_files({beside("run")});
  const Time end = whole->runs[RunId(0)].end;
  const TimeRange last{end - 700'000, end};
  EXPECT_THAT(blamed_in(".."), testing::IsSupersetOf({"warmUp", "serve"}));
  EXPECT_THAT(blamed_in(fmt::format("{}..", last.begin / 1e6)),
              testing::AllOf(testing::Contains("serve"), testing::Not(testing::Contains("warmUp"))));
  EXPECT_THAT(blamed_in(fmt::format("..{}", (end - 1'300'000) / 1e6)), testing::Not(testing::Contains("serve")));
  EXPECT_THAT(jitlens({"summary", beside("run"), "--range", "0.5..1.5"}).out, HasSubstr("Only 500.0 ms to 1.50 s"));

  // As the window's timeline chooses it.
  const std::vector<FindingId> chosen = present::findings_in(*whole, {.time = last});
  ASSERT_FALSE(chosen.empty());
  for (const FindingId id : chosen) EXPECT_NE(whole->functions[whole->findings[id].function].name, "warmUp");
  EXPECT_GT(present::costs_in(*whole, {.time = last})[chosen.front()].share,
            whole->findings[chosen.front()].cost.share);
}

TEST_F(Range, OneThatIsMalformedOrEmptyPassesNoCheck) {
  ASSERT_EQ(record("run", {"node", "-e", "0"}).status, 0);
  for (const char* range : {"5", "2..1", "a..b", "-1..2", "nan..1", "500..600", "..0.01"}) {
    const Finished refused = jitlens({"check", beside("run"), fmt::format("--range={}", range)});
    EXPECT_EQ(refused.status, 2) << range;
    EXPECT_THAT(refused.err, HasSubstr("range")) << range;
  }
}

}  // namespace
}  // namespace jitlens::test
