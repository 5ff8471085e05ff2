#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/base/wording.h"
#include "core/present/present.h"
#include "core/present/writers/csv.h"
#include "core/present/writers/json.h"

namespace jitlens::app {
namespace {

constexpr std::size_t kRowsForPeople = 40;

struct ListArguments {
  std::string name;
  LoadRequest request;
  std::string format;
  bool all = false;
  bool no_dependencies = false;
  std::optional<std::size_t> top;
};

Result<present::Table> table_named(const std::string& name, const Recording& recording, const present::Scope& scope) {
  std::vector<std::string> names;
  for (const present::ListKind& kind : present::lists(recording)) {
    if (kind.name == name) return kind.make(recording, scope);
    names.emplace_back(kind.name);
  }
  const std::string others = names.empty() ? "" : fmt::format(" It has {}.", listed(names, names.size()));
  // A script can ask any input for any of the standard lists.
  for (const char* standard : {"functions", "sites", "shapes", "deopts", "compilations", "graphs", "findings"}) {
    if (name == standard) return present::Table{.when_empty = fmt::format("This input has no {}.{}", name, others)};
  }
  return fail("This input has no list named {}.{}", name, others);
}

Result<int> run_list(const ListArguments& arguments) {
  const auto recording = load_inputs(arguments.request);
  if (!recording) return fail(recording.error());
  present::Scope scope = arguments.all ? present::Scope::everything() : present::Scope();
  scope.dependencies = !arguments.no_dependencies;
  const Result<present::Table> table = table_named(arguments.name, **recording, scope);
  if (!table) return fail(table.error());

  if (arguments.format == "json") {
    present::write_json(std::cout, *table, arguments.top.value_or(SIZE_MAX));
  } else if (arguments.format == "csv") {
    present::write_csv(std::cout, *table, arguments.top.value_or(SIZE_MAX));
  } else {
    standard_output().table(*table, arguments.top.value_or(arguments.all ? SIZE_MAX : kRowsForPeople));
  }
  return kExitDone;
}

}  // namespace

Command list_command(CLI::App& program) {
  const auto arguments = std::make_shared<ListArguments>();
  CLI::App* parser = program.add_subcommand("list", "One of the window's lists");
  parser->add_option("LIST", arguments->name, "findings, functions, sites, shapes, deopts, compilations or graphs")
      ->required()
      ->type_name("");
  add_inputs(*parser, arguments->request)->required();
  add_format(*parser, arguments->format, {"csv"});
  parser->add_flag("--all", arguments->all, "Include the runtime's own code and sites with no feedback");
  parser->add_flag("--no-dependencies", arguments->no_dependencies, "Leave out the code of dependencies");
  parser->add_option("--top", arguments->top, "Stop after N rows")
      ->type_name("N")
      ->check(CLI::Range(std::int64_t{0}, std::int64_t{1} << 40U).description(""));
  return {parser, [arguments] { return run_list(*arguments); }};
}

}  // namespace jitlens::app
