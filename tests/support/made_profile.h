#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jitlens::test {

/// Samples in a row that have one stack.
struct SampledStack {
  /// Outermost first, separated by spaces. A frame is NAME@URL:LINE:COLUMN, counted from 1, or only a name.
  /// In a name, _ stands for a space.
  std::string frames;
  int samples = 1;
  int line = 0;  ///< Where in the innermost frame they fell, if that is known.
};

/// A .cpuprofile with a sample each millisecond, the first at 1 ms.
std::string made_profile(const std::vector<SampledStack>& stacks);

}  // namespace jitlens::test
