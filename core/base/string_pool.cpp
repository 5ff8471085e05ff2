#include "core/base/string_pool.h"

namespace jitlens {

std::string_view StringPool::intern(std::string_view text) {
  if (const auto found = known_.find(text); found != known_.end()) return *found;
  return *known_.insert(keep(text)).first;
}

std::string_view StringPool::keep(std::string_view text) {
  if (text.empty()) return {};
  auto* copy = static_cast<char*>(arena_->allocate(text.size(), 1));
  text.copy(copy, text.size());
  return {copy, text.size()};
}

}  // namespace jitlens
