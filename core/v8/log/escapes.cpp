#include "core/v8/log/escapes.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace jitlens::v8 {
namespace {

std::optional<char16_t> take_byte_escape(std::string_view& text) {
  if (text.size() < 4 || !text.starts_with("\\x")) return std::nullopt;
  const auto byte = parse_integer<std::uint8_t>(text.substr(2, 2), 16);
  if (byte) text.remove_prefix(4);
  return byte;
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
    } else if (const std::optional<char16_t> byte = take_byte_escape(field)) {
      if (*byte < 0x80 || high_bytes == HighBytes::Utf8) {
        out += static_cast<char>(*byte);
      } else {
        out += to_utf8({&*byte, 1});
      }
    } else if (const std::string spelled = take_utf16_escapes(field); !spelled.empty()) {
      out += spelled;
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
