#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace jitlens {

/// Something that a reader could not use, or that the input lacks.
struct Problem {
  std::string kind;  ///< A stable key: "truncated", "bad_record", "missing_flag".
  std::uint64_t count = 0;
  std::uint64_t line = 0;  ///< Of the first one, from 1; 0 where no line is to blame.
  std::string message;     ///< What was lost, and what to do.
};

class Problems {
 public:
  /// Counts one more under this kind and message. Past a few messages of one kind, the last one takes the count.
  void add(std::string_view kind, std::string_view message, std::uint64_t line = 0);
  const std::vector<Problem>& all() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

}  // namespace jitlens
