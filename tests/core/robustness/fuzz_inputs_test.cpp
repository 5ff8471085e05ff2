#include <random>

#include "tests/core/robustness/samples.h"
#include "tests/fuzz/targets/mutation.h"
#include "tests/fuzz/targets/targets.h"

namespace jitlens::test {
namespace {

std::vector<std::string> inputs_in(const std::filesystem::path& folder) {
  std::vector<std::string> inputs;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent))
    inputs.push_back(io::read_file(entry.path()).value());
  std::ranges::sort(inputs);
  return inputs;
}

// A target throws where a promise is broken; the checked containers and the sanitizers see to the rest.
class FuzzTarget : public testing::TestWithParam<fuzz::Target> {
 protected:
  void run(std::string_view bytes) const {
    GetParam().run(bytes, {.scratch = scratch_.path(), .classes = project_path("resources/examples/java/classes")});
  }

 private:
  ScratchFolder scratch_;
};

TEST_P(FuzzTarget, SurvivesItsSamplesMutatedAndWhatOnceBrokeIt) {
  const std::vector<std::string> samples = inputs_in(project_path("tests/fixtures/samples") / GetParam().name);
  ASSERT_FALSE(samples.empty());
  std::minstd_rand random(1);
  for (std::size_t round = 0; round < 30; ++round) {
    std::string text = samples[round % samples.size()];
    for (std::size_t change = 0; change < round; ++change) fuzz::mutate_text(text, random);
    EXPECT_NO_THROW(run(text)) << round;
  }
  for (const std::string& found : inputs_in(project_path("tests/fuzz/found") / GetParam().name))
    EXPECT_NO_THROW(run(found)) << found;
}

INSTANTIATE_TEST_SUITE_P(All, FuzzTarget, testing::ValuesIn(fuzz::all_targets().begin(), fuzz::all_targets().end()),
                         [](const auto& target) { return name_for_test(target.param.name); });

}  // namespace
}  // namespace jitlens::test
