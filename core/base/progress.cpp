#include "core/base/progress.h"

#include <algorithm>

namespace jitlens {

void Progress::begin_stage(std::string name, std::uint64_t total) {
  const std::scoped_lock lock(mutex_);
  stage_ = std::move(name);
  done_ = 0;
  total_ = total;
}

std::string Progress::stage() const {
  const std::scoped_lock lock(mutex_);
  return stage_;
}

double Progress::fraction() const {
  const std::uint64_t total = total_;
  return total == 0 ? -1 : std::min(1.0, static_cast<double>(done_) / static_cast<double>(total));
}

}  // namespace jitlens
