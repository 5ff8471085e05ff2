#include "core/graph/query.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/base/unicode.h"

namespace jitlens::graph {
namespace {

// In the order of Category.
constexpr std::string_view kVisitLetters = "cdmxo";
constexpr std::string_view kBoundaryLetters = "CDMXO";

struct Switch {
  char letter;
  bool QueryOptions::* member;
};
constexpr std::array<Switch, 9> kSwitches{{{'+', &QueryOptions::inputs},
                                           {'-', &QueryOptions::outputs},
                                           {'A', &QueryOptions::all_paths},
                                           {'S', &QueryOptions::sorted},
                                           {'#', &QueryOptions::colour},
                                           {'@', &QueryOptions::old_nodes},
                                           {'B', &QueryOptions::blocks},
                                           {'$', &QueryOptions::dump_only},
                                           {'h', &QueryOptions::help}}};

// "find_node(12)", "find_old_node(12)" or just "12".
std::optional<std::uint32_t> node_in(std::string_view text) {
  text = trim(text);
  if (!take_suffix(text, ")")) return parse_node_number(after_last(text, ' '));
  const std::size_t open = text.rfind('(');
  const std::optional<std::uint32_t> number = parse_node_number(trim(text.substr(open + 1)));
  return number && trim(text.substr(0, open)).ends_with("find_old_node") ? *number | kOldNode : number;
}

std::string node_expression(std::uint32_t number) {
  return fmt::format("find_{}node({})", (number & kOldNode) != 0 ? "old_" : "", number & ~kOldNode);
}

bool is_null(std::string_view argument) {
  return argument.empty() || argument == "0" || argument == "nullptr" || argument == "NULL";
}

}  // namespace

Result<QueryOptions> parse_options(std::string_view letters) {
  QueryOptions options{.inputs = false, .visit = 0};
  // Mail archives rewrite the @.
  for (const char letter : replace_all(letters, " at ", "@")) {
    const auto known = std::ranges::find(kSwitches, letter == 'H' ? 'h' : letter, &Switch::letter);
    if (known != kSwitches.end()) {
      options.*known->member = true;
    } else if (const std::size_t visit = kVisitLetters.find(letter); visit != std::string_view::npos) {
      options.visit |= only(static_cast<Category>(visit));
    } else if (const std::size_t boundary = kBoundaryLetters.find(letter); boundary != std::string_view::npos) {
      options.boundary |= only(static_cast<Category>(boundary));
    } else if (letter != '!') {  // It makes the VM send the result to a viewer.
      return fail(
          "The options \"{}\" have a letter that dump_bfs does not know. It knows cdmxo CDMXO + - A S # @ B $ h.",
          printable(letters));
    }
  }
  if (!options.outputs) options.inputs = true;
  if (options.visit == 0) options.visit = kAllCategories;
  return options;
}

std::string options_text(const QueryOptions& options) {
  std::string letters;
  for (const auto& [set, names] : {std::pair(options.visit, kVisitLetters), {options.boundary, kBoundaryLetters}}) {
    for (std::size_t index = 0; index < kCategoryCount; ++index) {
      if ((set & only(static_cast<Category>(index))) != 0) letters += names[index];
    }
  }
  for (const Switch& option : kSwitches) {
    if (options.*option.member) letters += option.letter;
  }
  return letters;
}

Result<Query> parse_call(std::string_view call) {
  constexpr std::string_view kMethod = "->dump_bfs(";
  const std::size_t method = call.find(kMethod);
  const std::size_t close = call.rfind(')');
  const auto start = method == std::string_view::npos ? std::nullopt : node_in(call.substr(0, method));
  if (!start || close == std::string_view::npos || close < method) {
    return fail("Write a call like find_node(161)->dump_bfs(2, 0, \"cdmxo+\").");
  }
  std::string_view arguments = call.substr(method + kMethod.size(), close - method - kMethod.size());
  const auto distance = parse_integer<std::uint32_t>(trim(take_until(arguments, ',')));
  if (!distance) return fail("The first argument, the distance, must be a number that is not negative.");
  Query query{.start = *start, .distance = std::min(*distance, kAnyDistance)};
  if (const std::string_view target = trim(take_until(arguments, ',')); !is_null(target)) {
    query.target = node_in(target);
    if (!query.target) return fail("The second argument, the target, must be 0 or like find_node(166).");
  }
  std::string_view letters = trim(take_until(arguments, ','));
  if (is_null(letters)) {
    letters = kDefaultOptions;
  } else if (!take_prefix(letters, "\"") || !take_suffix(letters, "\"")) {
    return fail("The third argument, the options, must be 0 or in double quotes.");
  }
  const Result<QueryOptions> options = parse_options(letters);
  if (!options) return fail(options.error());
  query.options = *options;
  return query;
}

std::string call_text(const Query& query) {
  return fmt::format("{}->dump_bfs({}, {}, \"{}\")", node_expression(query.start), query.distance,
                     query.target ? node_expression(*query.target) : "0", options_text(query.options));
}

std::string_view options_help() {
  return R"(Usage: start->dump_bfs(distance, target, options)

Without a target: every node within the distance. With one: a shortest path to it, or with A all paths.
A node that is its own target, with A, gives the loops through it.

  +          follow inputs (the default)
  -          follow outputs
  c d m x o  visit control, data, memory, mixed, other nodes (the default is all)
  C D M X O  show such nodes at the boundary, and go no further
  A          all paths to the target that are within the distance
  S          sort by node number
  #          colour by category
  @          add the column old: the node before matching
  B          add the columns block, head, idom and depth
  $          only the nodes, with no header or columns
  h          this help

The letters overlap: a mixed node passes all five, and Root, Return, Rethrow and Halt pass both c and o.
dist is the distance from the start; apd is the length of the shortest path to the target through that node.
)";
}

}  // namespace jitlens::graph
