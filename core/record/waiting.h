#pragma once

#include <chrono>
#include <thread>

namespace jitlens::record {

/// For what another process is to do. Returns whether it came to be so in time.
bool wait_until(const auto& is_so, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!is_so()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

}  // namespace jitlens::record
