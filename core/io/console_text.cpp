#include "core/io/console_text.h"

#include <algorithm>

#include "core/base/text.h"

namespace jitlens::io {
namespace {

constexpr char kEscape = '\x1b';
// Web pages and HTML mail keep columns with it.
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

// In `pattern`, 9 stands for any digit.
bool take_pattern(std::string_view& text, std::string_view pattern) {
  const auto matches = [](char wanted, char c) { return wanted == '9' ? is_digit(c) : wanted == c; };
  if (!std::ranges::equal(pattern, text.substr(0, pattern.size()), matches)) return false;
  text.remove_prefix(pattern.size());
  return true;
}

// "2027-01-02T03:04:05.1234567Z " (GitHub, Azure), "[2027-01-02T03:04:05.123Z] " and "03:04:05 " (Jenkins).
std::string_view without_timestamp(std::string_view line) {
  std::string_view rest = line;
  const bool bracketed = take_prefix(rest, "[");
  if (!take_pattern(rest, "9999-99-99T")) take_pattern(rest, "9999-99-99 ");
  if (!take_pattern(rest, "99:99:99")) return line;
  if (take_pattern(rest, ".9") || take_pattern(rest, ",9")) {
    while (take_pattern(rest, "9")) {
    }
  }
  if (!take_prefix(rest, "Z")) take_pattern(rest, "+99:99");
  if (bracketed && !take_prefix(rest, "]")) return line;
  return rest.empty() || take_prefix(rest, " ") ? rest : line;
}

std::string_view without_quoting(std::string_view line) {
  while (line.starts_with('>')) {
    const std::size_t end = line.find_first_not_of('>');
    if (end == std::string_view::npos) return {};
    if (line[end] != ' ') break;
    line.remove_prefix(end + 1);
  }
  return line;
}

// A carriage return alone ends a line too: a progress bar writes one, and the VM's next line follows it.
std::string_view take_console_line(std::string_view& lines) {
  const auto* const end = std::ranges::find_if(lines, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(lines.begin(), end);
  lines.remove_prefix(line.size());
  const std::size_t returns = std::min(lines.find_first_not_of('\r'), lines.size());
  lines.remove_prefix(returns);
  take_prefix(lines, "\n");
  return line;
}

std::string without_escapes(std::string_view line) {
  std::string plain;
  while (!line.empty()) {
    plain += take_until(line, kEscape);
    if (!take_prefix(line, "[")) continue;
    while (!line.empty() && line.front() >= ' ' && line.front() < '@') line.remove_prefix(1);
    if (!line.empty()) line.remove_prefix(1);
  }
  return plain;
}

}  // namespace

void append_clean_lines(std::string_view lines, std::string& out) {
  const bool ends_with_line_feed = lines.ends_with('\n') || lines.ends_with('\r');
  std::string plain;
  while (!lines.empty()) {
    std::string_view line = take_console_line(lines);
    if (line.find(kEscape) != std::string_view::npos) {
      plain = without_escapes(line);
      line = plain;
    }
    if (contains(line, kNoBreakSpace)) {
      plain = replace_all(line, kNoBreakSpace, " ");
      line = plain;
    }
    out += without_quoting(without_timestamp(without_quoting(line)));
    if (ends_with_line_feed || !lines.empty()) out += '\n';
  }
}

}  // namespace jitlens::io
