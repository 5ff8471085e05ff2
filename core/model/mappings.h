#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/result.h"

namespace jitlens {

/// The "mappings" of a source map. A bundle has millions of segments, and decoded they take five times the room, so
/// they stay text. An index has the decoder's state at every few of them, from which a look-up decodes the rest.
class Mappings {
 public:
  /// Everything counts from 0.
  struct Segment {
    std::uint32_t line = 0;  ///< In the generated script.
    std::uint32_t column = 0;
    std::uint32_t source = 0;
    std::uint32_t original_line = 0;
    std::uint32_t original_column = 0;
    std::uint32_t name = 0;
    std::uint32_t first_source = 0;  ///< Its section has the sources from this one to before `end_source`.
    std::uint32_t end_source = UINT32_MAX;
    std::uint32_t fields = 0;  ///< How many the text gives. The others are left over from earlier segments.

    bool has_original() const {
      return fields >= 4 && source >= first_source && source < end_source && original_line <= INT32_MAX &&
             original_column <= INT32_MAX;
    }
    bool has_name() const { return fields == 5; }
    std::pair<std::uint32_t, std::uint32_t> point() const { return {line, column}; }
  };

  /// A plain map has one section; an index map has several.
  struct Section {
    std::string_view text;
    Segment start;  ///< Where its generated code starts, and the numbers of its sources and its first name.
  };

  static Result<Mappings> parse(const std::vector<Section>& sections);

  /// The last segment of the line at or before the column.
  std::optional<Segment> at(std::uint32_t line, std::uint32_t column) const;
  /// In the order of the generated script.
  void for_each(const std::function<void(const Segment&)>& visit) const;

 private:
  // A segment, and the stretch of the text with those that follow it.
  struct Stretch {
    Segment first;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  enum class Indexed { InOrder, OutOfOrder, Damaged };

  Indexed index(const std::vector<Section>& sections, std::size_t stretch_bytes);
  std::string_view text_of(const Stretch& stretch) const;

  std::string text_;
  std::vector<Stretch> stretches_;
};

}  // namespace jitlens
