#pragma once

#include <string>
#include <string_view>

#include "tests/support/paths.h"

namespace jitlens::test {

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

/// Of the bundled JavaScript example.
inline const std::string& example_log() {
  static const std::string text = text_of(project_path("resources/examples/javascript/cart.log.xz"));
  return text;
}

}  // namespace jitlens::test
