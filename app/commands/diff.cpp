#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/analysis/compare/coverage.h"
#include "core/base/mapped.h"
#include "core/display/writers/json.h"
#include "core/present/compare/changes.h"
#include "core/present/compare/listed_findings.h"

namespace jitlens::app {
namespace {

struct DiffArguments {
  std::string before;
  std::string after;
  ReadOptions options;
  std::string format;
  present::Scope scope;
  std::optional<std::size_t> top;
  bool partial = false;
};

void write_changes_json(const std::vector<analysis::Comparison>& comparisons, const present::Scope& scope,
                        std::size_t limit) {
  const auto by_runtime = mapped(comparisons, [&](const auto& one) { return present::change_lists(one, scope); });
  for (std::size_t list = 0; list < by_runtime.front().size(); ++list) {
    std::vector<present::Table> tables = mapped(by_runtime, [&](const auto& lists) { return lists[list].table; });
    std::cout << (list == 0 ? "{" : ",") << present::to_json(by_runtime.front()[list].key) << ": ";
    present::write_json(std::cout, present::joined(std::move(tables)), limit);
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
  for (const auto& [run, name] : {std::pair(*after, arguments.after), {*before, arguments.before}}) {
    if (const Result<> whole = require_whole_run(run, name); !whole && !arguments.partial) return fail(whole.error());
  }
  if (const std::string flaw = analysis::flaw_of_later(**before, **after); !flaw.empty() && !arguments.partial)
    return fail("{} ended otherwise than {}: {}. Record it again, or add --partial.", arguments.after, arguments.before,
                flaw);
  const Result<std::vector<analysis::Comparison>> comparisons = present::compare_all_runtimes(*before, *after);
  if (!comparisons) return fail(comparisons.error());
  if (!arguments.partial && analysis::ran_none_of(with_other_runtime(*before), with_other_runtime(*after))) {
    return fail(
        "{} ran none of the functions of {}, or too little to tell. Compare two runs of one program, or add --partial.",
        arguments.after, arguments.before);
  }

  const present::Scope& scope = arguments.scope;
  const std::size_t limit =
      arguments.top.value_or(scope.runtime_code || arguments.format == "json" ? SIZE_MAX : present::kChangesShown);
  if (arguments.format == "json") {
    write_changes_json(*comparisons, scope, limit);
    return kExitDone;
  }
  for (const analysis::Comparison& comparison : *comparisons) {
    if (&comparison != &comparisons->front()) std::cout << '\n';
    present::Card card = present::comparison_card(comparison, scope);
    if (comparisons->size() > 1) card.title = fmt::format("{}: {}", title_of(comparison.after->runtime), card.title);
    const std::vector<present::ChangeList> lists = present::change_lists(comparison, scope);
    if (arguments.format == "markdown") {
      std::cout << present::changes_as_markdown(card, lists, limit);
    } else {
      write_changes_text(card, lists, limit);
    }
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
  add_range(*parser, arguments->options);
  add_format(*parser, arguments->format, {"markdown"});
  add_scope(*parser, arguments->scope, "Include the runtime's own code");
  add_partial(*parser, arguments->partial);
  add_top(*parser, arguments->top, "Stop each list after N rows");
  return {parser, [arguments] { return run_diff(*arguments); }};
}

}  // namespace jitlens::app
