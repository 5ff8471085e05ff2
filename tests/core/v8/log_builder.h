#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "core/base/text.h"

namespace jitlens::test {

/// Writes a small V8 log of one script, /app/a.js, whose top-level bytecode is at 0x1000.
class LogBuilder {
 public:
  explicit LogBuilder(std::string_view escaped_source) {
    line("v8-version,13,6,233,17,-node.1,0");
    line(fmt::format("script-source,7,/app/a.js,{}", escaped_source));
    line("code-creation,Script,9,1,0x1000,100, /app/a.js:1:1,0x900,~");
    line("code-source-info,0x1000,7,0,50,C0O0,,");
  }

  LogBuilder& line(std::string_view record) {
    text_.append(record).append("\n");
    return *this;
  }

  LogBuilder& ic(std::string_view kind, int line_number, int column, std::string_view states, std::string_view map,
                 std::string_view key) {
    return line(fmt::format("{},0x1001,5,{},{},{},{},{},,", kind, line_number, column, states, map, key));
  }

  /// `rows` are the descriptor rows as V8 prints them, before the log's escaping.
  LogBuilder& map(std::string_view address, int owned, std::string_view rows, std::string_view flags = "") {
    const std::string text = fmt::format(
        "Map={0}\n - type: JS_OBJECT_TYPE\n - instance size: 32\n - inobject properties: 1\n - elements kind: "
        "HOLEY_ELEMENTS\n{1}"
        " - instance descriptors #{2}: 0x1 <DescriptorArray[9]>\n - prototype: 0x5 <Object map = 0x6>\n"
        " - constructor: 0x7 <JSFunction Object (sfi = 0x8)>\n\n{3}",
        address, flags, owned, rows);
    line(fmt::format("map-create,2,{}", address));
    return line(fmt::format("map-details,3,{},{}", address,
                            replace_all(replace_all(replace_all(text, "\\", "\\\\"), ",", "\\x2C"), "\n", "\\n")));
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace jitlens::test
