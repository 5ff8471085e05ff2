#pragma once

#include <compare>
#include <cstdint>

#include "core/model/ids.h"

namespace jitlens {

/// A point in a script. Line and column count from 1, and 0 means unknown. Columns are UTF-16 units; a tab is one.
struct Position {
  ScriptId script;
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  explicit operator bool() const { return static_cast<bool>(script); }
  auto operator<=>(const Position&) const = default;
};

/// Where the runtime says something is, and where the user wrote it.
struct Location {
  Position logged;
  Position original;  ///< Through the script's source map; none without one.

  const Position& shown() const { return original ? original : logged; }
  auto operator<=>(const Location&) const = default;
};

/// A function that is running, and where it stands.
struct Frame {
  FunctionId function;
  Location location;
  Bci bci = kNoBci;
};

}  // namespace jitlens
