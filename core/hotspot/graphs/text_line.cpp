#include "core/hotspot/graphs/text_line.h"

#include <algorithm>

#include "core/base/ascii.h"
#include "core/base/text.h"
#include "core/model/graph.h"

namespace jitlens::hotspot {
namespace {

std::string_view take_last_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(text.find_last_of(" \t") + 1);
  text.remove_suffix(word.size());
  return word;
}

// Removes `marker` and all that follows it, and returns the latter.
std::string_view take_tail(std::string_view& text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) return {};
  const std::string_view tail = text.substr(at + marker.size());
  text = text.substr(0, at);
  return tail;
}

bool is_node_name(std::string_view word) {
  return !word.empty() && is_letter(word.front()) &&
         std::ranges::all_of(word, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
}

}  // namespace

std::optional<NodeLine> parse_node_line(std::string_view line) {
  if (!contains(line, "===")) return std::nullopt;
  NodeLine node;
  node.inputs = take_tail(line, "===");
  node.name = take_last_word(line);
  const std::optional<std::uint32_t> number = parse_node_number(take_last_word(line));
  if (!number || !is_node_name(node.name) || node.inputs.starts_with('=')) return std::nullopt;
  node.number = *number;
  node.columns = line;
  node.outputs = take_tail(node.inputs, "[[");
  node.whole = contains(node.outputs, "]]");
  node.detail = take_tail(node.outputs, "]]");
  node.jvms = trim(take_tail(node.detail, "!jvms:"));
  node.origins = trim(take_tail(node.detail, "!orig="));
  node.detail = trim(node.detail);
  return node;
}

std::vector<ListedInput> parse_node_list(std::string_view list) {
  std::vector<ListedInput> listed;
  std::uint32_t slot = 0;
  bool precedence = false;
  while (!list.empty()) {
    const std::size_t end = std::min(list.find_first_of(" \t()|"), list.size());
    const std::string_view word = list.substr(0, end);
    const std::optional<std::uint32_t> number = parse_node_number(word);
    if (number) listed.push_back({.number = *number, .slot = slot, .precedence = precedence});
    if (number || word == "_") ++slot;
    precedence = precedence || list.substr(end).starts_with('|');
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return listed;
}

std::optional<std::uint32_t> parse_block_line(std::string_view line) {
  line = trim(line);
  return take_prefix(line, "BB#") && take_suffix(line, ":") ? parse_integer<std::uint32_t>(line) : std::nullopt;
}

}  // namespace jitlens::hotspot
