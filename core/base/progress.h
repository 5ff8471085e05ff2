#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>

#include "core/base/result.h"

namespace jitlens {

/// Shared by a long job and whoever waits for it: the job reports, the other side polls and may cancel.
class Progress {
 public:
  /// `total` is in any unit that advance() also uses; 0 means unknown.
  void begin_stage(std::string name, std::uint64_t total = 0);
  void advance(std::uint64_t amount) { done_.fetch_add(amount, std::memory_order_relaxed); }

  std::string stage() const;
  /// From 0 to 1, or negative while the total is unknown.
  double fraction() const;

  void cancel() { cancelled_ = true; }
  bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

 private:
  mutable std::mutex mutex_;
  std::string stage_;
  std::atomic<std::uint64_t> total_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<bool> cancelled_ = false;
};

/// What a job returns once it has seen Progress::cancelled().
inline tl::unexpected<Error> cancellation() {
  return fail("Cancelled.");
}

}  // namespace jitlens
