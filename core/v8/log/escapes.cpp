#include "core/v8/log/escapes.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace jitlens::v8 {
namespace {

std::optional<char16_t> take_escape(std::string_view& text, char letter, std::size_t digits) {
  if (text.size() < 2 + digits || text[0] != '\\' || text[1] != letter) return std::nullopt;
  const auto unit = parse_integer<std::uint16_t>(text.substr(2, digits), 16);
  if (unit) text.remove_prefix(2 + digits);
  return unit;
}

}  // namespace

[[gnu::flatten]] void append_unescaped(std::string_view field, std::string& out, HighBytes high_bytes) {
  for (std::size_t backslash = field.find('\\'); backslash != std::string_view::npos; backslash = field.find('\\')) {
    out.append(field.data(), backslash);
    field.remove_prefix(backslash);
    if (take_prefix(field, "\\n")) {
      out += '\n';
    } else if (take_prefix(field, "\\x2C")) {
      out += ',';
    } else if (const std::optional<char16_t> byte = take_escape(field, 'x', 2)) {
      if (*byte < 0x80 || high_bytes == HighBytes::Utf8) {
        out += static_cast<char>(*byte);
      } else {
        out += to_utf8({&*byte, 1});
      }
    } else if (std::optional<char16_t> unit = take_escape(field, 'u', 4)) {
      std::u16string units;
      for (; unit; unit = take_escape(field, 'u', 4)) units += *unit;
      out += to_utf8(units);
    } else {
      out += '\\';
      field.remove_prefix(field.starts_with("\\\\") ? 2 : 1);
    }
  }
  out += field;
}

std::string unescaped(std::string_view field, HighBytes high_bytes) {
  std::string text;
  text.reserve(field.size());
  append_unescaped(field, text, high_bytes);
  return text;
}

std::string property_key(std::string_view field) {
  const std::size_t hash =
      field.starts_with("symbol(") && field.ends_with(')') ? field.rfind("hash ") : std::string_view::npos;
  if (hash == std::string_view::npos) return unescaped(field);
  std::string_view description = field.substr(0, hash);
  take_prefix(description, "symbol(");
  take_prefix(description, "\"");
  take_suffix(description, "\" ");
  return "Symbol(" + unescaped(description) + ")";
}

}  // namespace jitlens::v8
