#pragma once

#include <string>
#include <vector>

#include "tests/support/paths.h"
#include "tests/views/support/window_driver.h"

namespace jitlens::test {

/// One name for each kind of input that the window opens, or just "Given" while $JITLENS_INPUT names a file or folder.
std::vector<std::string> input_kinds();

/// A small input of that kind, as plain files of its own that a test may damage.
class SampleInput {
 public:
  explicit SampleInput(std::string kind);

  void open_in(WindowDriver& driver) const;
  /// The log itself, without the sources and classes beside it.
  const std::filesystem::path& path() const { return request_.paths.front(); }

 private:
  std::string kind_;
  ScratchFolder folder_;
  LoadRequest request_;
};

}  // namespace jitlens::test
