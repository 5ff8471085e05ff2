#include "core/model/problems.h"

namespace jitlens {

void Problems::add(std::string_view kind, std::string_view message, std::uint64_t line) {
  constexpr int kMessagesOfOneKind = 8;
  int seen = 0;
  for (Problem& problem : problems_) {
    if (problem.kind == kind && (problem.message == message || ++seen == kMessagesOfOneKind)) {
      ++problem.count;
      return;
    }
  }
  problems_.push_back({.kind = std::string(kind), .count = 1, .line = line, .message = std::string(message)});
}

}  // namespace jitlens
