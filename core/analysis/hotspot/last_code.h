#pragma once

#include <vector>

#include "core/model/recording.h"

namespace jitlens::analysis {

/// The code that C2 made last for each method in each run. OSR code counts unless normal code followed.
class LastC2Code {
 public:
  explicit LastC2Code(const Recording& recording);

  bool contains(CompilationId id) const { return is_last_[id.index()]; }

 private:
  std::vector<bool> is_last_;
};

}  // namespace jitlens::analysis
