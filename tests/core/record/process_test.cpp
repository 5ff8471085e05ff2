#include "core/record/system/process.h"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "tests/support/paths.h"

namespace jitlens::record {
namespace {

TEST(Process, ADetachedOneCanBeTerminatedThoughItsParentCannot) {
  const test::ScratchFolder folder;
  // A thread has a signal mask of its own.
  std::jthread([&] {
    sigset_t blocked;
    sigfillset(&blocked);
    pthread_sigmask(SIG_BLOCK, &blocked, nullptr);
    EXPECT_TRUE(start_detached({{"dd", "if=/proc/self/status", "of=" + (folder.path() / "status").string()}}));
  }).join();
  std::string status;
  for (int wait = 0; wait < 500 && status.empty(); ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    status = output_of({{"grep", "-s", "SigBlk", folder.path() / "status"}}).value();
  }
  EXPECT_THAT(status, testing::MatchesRegex("SigBlk:\t0+\n"));
}

}  // namespace
}  // namespace jitlens::record
