#include "core/analysis/lines/algorithms.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <vector>

#include "core/analysis/lines/ledger.h"
#include "core/base/regex.h"
#include "core/base/text.h"
#include "core/model/source_names.h"

namespace jitlens::analysis {
namespace {

/// Advice quotes the source, and code that was put together for `eval` can hold data of the run.
const SourceText* quotable_text(const Recording& recording, Position position) {
  const SourceText* const text = recording.text_at(position);
  const bool is_data = text != nullptr && recording.source_names && is_evaluated(recording.scripts[position.script]);
  return is_data ? nullptr : text;
}

/// What stands between the bracket that `text` starts with and its partner. Empty if that is not in `text`.
std::string_view bracketed(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (contains("([{", text.substr(at, 1))) ++depth;
    if (contains(")]}", text.substr(at, 1)) && --depth == 0) return text.substr(1, at - 1);
  }
  return {};
}

std::vector<std::string_view> list_items(std::string_view list) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= list.size(); ++at) {
    const char letter = at < list.size() ? list[at] : ',';
    depth += static_cast<int>(letter == '(' || letter == '[') - static_cast<int>(letter == ')' || letter == ']');
    if (letter != ',' || depth != 0) continue;
    items.push_back(trim(list.substr(start, at - start)));
    start = at + 1;
  }
  return items;
}

std::string_view last_word(std::string_view text) {
  return text.substr(text.find_last_of(" .:") + 1);
}

struct Declaration {
  std::vector<std::string_view> parameters;
  std::string_view body;
};

/// Of a short function. A class file gives the line of a method's first statement, so the search starts above that.
Declaration declaration_of(const Recording& recording, const Function& function, std::string_view name) {
  constexpr std::size_t kLinesAbove = 2;
  constexpr std::size_t kLongestFunction = 1500;
  const Position position = function.location.shown();
  const SourceText* const text = quotable_text(recording, position);
  if (text == nullptr) return {};
  const std::size_t index = position.line - text->origin().line;
  std::string_view rest = text->text().substr(text->line_start(index - std::min(index, kLinesAbove)), kLongestFunction);
  const std::size_t start = rest.find(fmt::format(" {}(", name));
  if (start == std::string_view::npos) return {};
  rest.remove_prefix(start + 1 + name.size());
  const std::string_view list = bracketed(rest);
  if (list.empty()) return {};
  rest = trim(rest.substr(list.size() + 2));
  if (!rest.starts_with('{')) return {};
  Declaration declaration{.parameters = list_items(list), .body = bracketed(rest)};
  for (std::string_view& parameter : declaration.parameters) parameter = last_word(trim(take_until(parameter, '=')));
  return declaration;
}

bool is_called_by_itself(const Profile& profile, StackId frame) {
  const StackId caller = profile.stacks[frame].parent;
  return caller && profile.stacks[caller].function == profile.stacks[frame].function;
}

void skip_blanks_and_comments(std::string_view& text) {
  for (text = trim(text); text.starts_with("//"); text = trim(text)) take_until(text, '\n');
}

/// Removes the blanks and the word that `text` starts with, if it does.
bool take_word(std::string_view& text, std::string_view word) {
  skip_blanks_and_comments(text);
  return take_prefix(text, word);
}

/// Removes `keyword (...)` and a brace after it, and gives what stood in the brackets. Empty for any other text.
std::string_view take_head(std::string_view& text, std::string_view keyword) {
  if (!take_word(text, keyword) || !trim(text).starts_with('(')) return {};
  text = trim(text);
  const std::string_view head = bracketed(text);
  if (head.empty()) return {};
  text.remove_prefix(head.size() + 2);
  take_word(text, "{");
  return head;
}

/// Removes one statement of at most a line, unless `text` starts with one of those words.
void skip_statement(std::string_view& text, std::initializer_list<std::string_view> unless) {
  skip_blanks_and_comments(text);
  const std::size_t end = text.find_first_of(";\n");
  const bool stays = std::ranges::any_of(unless, [&](std::string_view word) { return text.starts_with(word); });
  if (!stays && end != std::string_view::npos && text[end] == ';') text.remove_prefix(end + 1);
}

/// Removes a loop that leaves at the first equal element, up to its `return` or `break`, and gives what it goes
/// through. One expression for all of that would backtrack for seconds on a long line.
std::string take_search(std::string_view& text) {
  static const Regex collection(R"((?:\sof\s+|\s:\s*|<\s*)([\w$.#]+?)(?:\.length|\.size\(\)|\.\w+\(\))?\s*(?:;|$))");
  static const Regex equality(R"([^=!]===?\s*(?!null|undefined|true|false)[A-Za-z_]|\.equals\w*\()");
  const std::string_view loop = take_head(text, "for");
  if (loop.empty()) return {};
  skip_statement(text, {"if"});
  const std::string_view test = take_head(text, "if");
  skip_statement(text, {"return", "break"});
  const bool is_search =
      !test.empty() && (take_word(text, "return") || take_word(text, "break")) && equality.search(test);
  const std::optional<Regex::Groups> found = is_search ? collection.search(loop) : std::nullopt;
  return std::string(found ? (*found)[1] : "");
}

}  // namespace

std::string searched_collection(const Recording& recording, StackId frame) {
  constexpr std::size_t kLinesAround = 3;
  constexpr std::size_t kLongestLoop = 700;
  const Position position = line_of_frame(recording, frame);
  const SourceText* const text = quotable_text(recording, position);
  if (text == nullptr) return {};
  const std::size_t index = position.line - text->origin().line;
  const std::size_t first = text->line_start(index - std::min(index, kLinesAround));
  const std::string_view around = text->text().substr(first, kLongestLoop);
  const auto line_of = [&](const char* at) {
    return text->line_index_of(static_cast<std::size_t>(at - text->text().data()));
  };
  for (std::size_t at = around.find("for"); at != std::string_view::npos; at = around.find("for", at + 1)) {
    if (line_of(&around[at]) > index) break;
    std::string_view rest = around.substr(at);
    if (std::string collection = take_search(rest); !collection.empty() && index <= line_of(rest.data()))
      return collection;
  }
  return {};
}

std::string stepped_parameters(const Recording& recording, StackId frame) {
  // A store, a call as a statement, a new object or a random number.
  static const Regex effect(
      R"((?:\]|\.\w+)\s*(?:[-+*|&^]?=(?!=)|\+\+|--)|(?:^|[;{})])\s*(?!if\b|for\b|while\b|switch\b|return\b)[\w$.]+\(|)"
      R"(\bnew\b|return\s*[{\[]|[rR]andom|\.next|\.compute)");
  static const Regex loop(R"(\bfor\s*\()");
  const Function& function = recording.functions[recording.profile.stacks[frame].function];
  const std::string_view name = last_word(function.name);
  // The outermost call has next to no time of its own, so it does not matter that it fails this.
  if (!is_called_by_itself(recording.profile, frame)) return {};
  const auto [parameters, body] = declaration_of(recording, function, name);
  if (body.empty() || effect.search(body)) return {};

  std::set<std::string_view> stepped;
  std::size_t calls = 0;
  const std::string opening = fmt::format("{}(", name);
  for (std::size_t at = body.find(opening); at != std::string_view::npos; at = body.find(opening, at + 1), ++calls) {
    const std::vector<std::string_view> arguments = list_items(bracketed(body.substr(at + name.size())));
    if (arguments.size() != parameters.size()) return {};
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      std::string_view step = arguments[index];
      if (!take_prefix(step, parameters[index])) return {};
      if (step.empty()) continue;
      if (!trim(step).starts_with('+') && !trim(step).starts_with('-')) return {};
      stepped.insert(parameters[index]);
    }
  }
  const bool branches = calls > 1 || loop.search(body);
  return branches ? fmt::format("{}", fmt::join(stepped, ", ")) : "";
}

}  // namespace jitlens::analysis
