#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/model/position.h"

namespace jitlens {

/// Maps one generated script to its originals and back.
class SourceMap {
 public:
  struct Segment {
    std::uint32_t line = 0;  ///< In the generated script, from 1 like the column.
    std::uint32_t column = 0;
    Position original;       ///< None for generated code that has no original.
    std::int32_t name = -1;  ///< An index into the names.
  };

  SourceMap(ScriptId generated, std::vector<Segment> segments, std::vector<std::string_view> names);

  /// By the last segment of the line at or before the column.
  Position original_of(Position generated) const;
  /// The original spelling of the identifier that starts exactly there, if the map has it.
  std::string_view name_at(Position generated) const;
  /// The first generated position for the nearest original one at or after `original`.
  Position generated_of(Position original) const;

 private:
  const Segment* segment_at(Position generated) const;

  ScriptId generated_;
  std::vector<Segment> segments_;
  std::vector<std::string_view> names_;
};

}  // namespace jitlens
