#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/present/compare/changes.h"
#include "core/present/compare/listed_findings.h"
#include "core/present/writers/json.h"

namespace jitlens::app {
namespace {

struct DiffArguments {
  std::string before;
  std::string after;
  ReadOptions options;
  std::string format;
  present::Scope scope;
  std::optional<std::size_t> top;
};

void write_changes_json(const std::vector<present::ChangeList>& lists, std::size_t limit) {
  for (const present::ChangeList& list : lists) {
    std::cout << (&list == &lists.front() ? "{" : ",") << present::to_json(list.key) << ": ";
    present::write_json(std::cout, list.table, limit);
  }
  std::cout << "}\n";
}

void write_changes_text(const present::Card& card, const std::vector<present::ChangeList>& lists, std::size_t limit) {
  present::Terminal terminal = standard_output();
  terminal.card(card);
  for (const present::ChangeList& list : lists) {
    if (list.table.row_count <= list.rows_in_card) continue;
    terminal.line();
    terminal.line({present::strong(list.title)});
    terminal.table(list.table, limit);
  }
}

Result<int> run_diff(const DiffArguments& arguments) {
  if (arguments.before == "-" && arguments.after == "-") return fail("Standard input can be only one of the two runs.");
  const auto [before, after] = load_both({.paths = {arguments.before}, .options = arguments.options},
                                         {.paths = {arguments.after}, .options = arguments.options});
  if (!before) return fail(before.error());
  if (!after) return fail(after.error());
  const Result<analysis::Comparison> comparison = present::compare_runs(*before, *after);
  if (!comparison) return fail(comparison.error());

  const present::Scope& scope = arguments.scope;
  const std::vector<present::ChangeList> lists = present::change_lists(*comparison, scope);
  const std::size_t limit =
      arguments.top.value_or(scope.runtime_code || arguments.format == "json" ? SIZE_MAX : present::kChangesShown);
  if (arguments.format == "json") {
    write_changes_json(lists, limit);
  } else if (arguments.format == "markdown") {
    std::cout << present::changes_as_markdown(present::comparison_card(*comparison, scope), lists, limit);
  } else {
    write_changes_text(present::comparison_card(*comparison, scope), lists, limit);
  }
  return kExitDone;
}

}  // namespace

Command diff_command(CLI::App& program) {
  const auto arguments = std::make_shared<DiffArguments>();
  CLI::App* parser = program.add_subcommand("diff", "What changed between two runs");
  parser->add_option("BEFORE", arguments->before, "The earlier run: a file or a folder")->required()->type_name("");
  parser->add_option("AFTER", arguments->after, "The later one")->required()->type_name("");
  add_read_options(*parser, arguments->options);
  add_format(*parser, arguments->format, {"markdown"});
  add_scope(*parser, arguments->scope, "Include the runtime's own code");
  add_top(*parser, arguments->top, "Stop each list after N rows");
  return {parser, [arguments] { return run_diff(*arguments); }};
}

}  // namespace jitlens::app
