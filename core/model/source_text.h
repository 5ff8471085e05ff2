#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace jitlens {

/// UTF-8 text with an index that converts quickly between lines and columns, UTF-16 offsets and bytes, also in a
/// line of many megabytes. Arguments past an end are clamped to it.
class SourceText {
 public:
  enum class Breaks {
    Ascii,       ///< LF, CR and CRLF.
    JavaScript,  ///< Those, U+2028 and U+2029.
  };
  /// As in Position: from 1, with the column in UTF-16 units.
  struct Point {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
  };

  explicit SourceText(std::string text, Breaks breaks = Breaks::Ascii);

  /// The point at which the text starts: not 1:1 for a script inside an HTML page. A wrapper that a module loader put
  /// in front makes it lie before 1:1, which wraps around.
  void set_origin(Point origin) { origin_ = origin; }
  Point origin() const { return origin_; }

  std::string_view text() const { return text_; }
  std::size_t line_count() const { return line_starts_.size(); }
  /// `index` counts from 0, whatever the origin. Without the line's terminator.
  std::string_view line_at(std::size_t index) const;
  std::size_t line_start(std::size_t index) const { return line_starts_[index]; }
  std::size_t line_index_of(std::size_t byte) const;

  bool has_line(std::uint32_t line) const { return line > 0 && line - origin_.line < line_count(); }
  std::size_t byte_at(Point point) const;
  Point point_at(std::size_t byte) const;
  /// The text from there to the end of the line, or a good part of that.
  std::string_view rest_of_line(Point point) const;
  std::size_t byte_at_utf16(std::size_t offset) const;
  std::size_t utf16_at(std::size_t byte) const;

 private:
  std::string text_;
  Point origin_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> utf16_before_block_;  // Empty for ASCII.
};

}  // namespace jitlens
