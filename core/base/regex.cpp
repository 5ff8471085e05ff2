#include "core/base/regex.h"

#include <pcre2.h>

#include <new>

#include "core/base/ascii.h"

namespace jitlens {
namespace {

PCRE2_SPTR bytes_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

}  // namespace

Regex::Regex(std::string_view expression) {
  int error = 0;
  PCRE2_SIZE error_offset = 0;
  code_ = {pcre2_compile(bytes_of(expression), expression.size(), PCRE2_DOLLAR_ENDONLY, &error, &error_offset, nullptr),
           pcre2_code_free};
}

std::optional<Regex::Groups> Regex::search(std::string_view text, std::size_t from) const {
  if (!is_valid()) return std::nullopt;
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
  if (!match) throw std::bad_alloc();
  if (pcre2_match(code_.get(), bytes_of(text), text.size(), from, 0, match.get(), nullptr) < 0) return std::nullopt;
  Groups groups(pcre2_get_ovector_count(match.get()));
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get());
  for (std::string_view& group : groups) {
    if (bounds[0] != PCRE2_UNSET) group = text.substr(bounds[0], bounds[1] - bounds[0]);
    bounds += 2;
  }
  return groups;
}

std::string Regex::escaped(std::string_view text) {
  std::string expression;
  for (const char byte : text) {
    if (!is_letter(byte) && !is_digit(byte)) expression += '\\';
    expression += byte;
  }
  return expression;
}

}  // namespace jitlens
