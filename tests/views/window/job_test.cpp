#include <future>

#include "tests/views/window/fixtures.h"

namespace jitlens::test {
namespace {

TEST(Job, ANewerStartCancelsTheOlderWhichThenDeliversNothing) {
  std::promise<void> started;
  std::promise<void> stopped;
  std::vector<int> delivered;
  const auto deliver = [&](int result) { delivered.push_back(result); };
  views::Job job;
  job.start(
      [&](Progress& progress) {
        started.set_value();
        while (!progress.cancelled()) std::this_thread::yield();
        stopped.set_value();
        return 1;
      },
      deliver);
  started.get_future().wait();
  job.start([](Progress&) { return 2; }, deliver);
  stopped.get_future().wait();
  settle();
  EXPECT_THAT(delivered, testing::ElementsAre(2));
}

}  // namespace
}  // namespace jitlens::test
