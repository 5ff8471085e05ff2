#pragma once

#include <cstdint>

#include "views/shared/theme.h"

namespace jitlens::views {

/// A stretch of text in one colour. Runs are sorted and do not overlap; text outside them has Role::Text.
struct SyntaxRun {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  Role role = Role::Text;

  bool operator==(const SyntaxRun&) const = default;
};

}  // namespace jitlens::views
