#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "core/model/source_text.h"

namespace jitlens::views {

/// Puts the characters of a line in cells of one width, as a terminal does: a tab reaches the next stop, and a wide
/// character takes two. A long line gets an index as far as it is looked at, so any part of it is found at once.
class CellGrid {
 public:
  /// Where a character starts.
  struct Stop {
    std::size_t byte = 0;  ///< In the text.
    std::size_t cell = 0;  ///< In its line.
  };

  explicit CellGrid(const SourceText& text) : text_(text) {}

  std::size_t cell_of(std::size_t line, std::size_t byte) const;
  /// The character that covers the cell, or the end of the line.
  Stop stop_at(std::size_t line, std::size_t cell) const;
  /// The character after this one, which must not be the end of its line.
  Stop next(Stop stop) const;

 private:
  /// The last stop of the line whose `field` is at most `limit`.
  Stop seek(std::size_t line, std::size_t Stop::* field, std::size_t limit) const;
  Stop skip(Stop from, std::size_t to_byte) const;

  const SourceText& text_;
  mutable std::map<std::size_t, std::vector<Stop>> indexes_;
};

}  // namespace jitlens::views
