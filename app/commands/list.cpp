#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/base/wording.h"
#include "core/present/present.h"

namespace jitlens::app {
namespace {

struct ListArguments {
  std::string name;
  LoadRequest request;
  std::string format;
  present::Scope scope;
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

std::string what_is_left_out(const ListArguments& arguments, std::size_t rows) {
  const present::Scope& scope = arguments.scope;
  std::vector<std::string> kinds;
  if (!scope.runtime_code) kinds.emplace_back("the runtime's own code");
  if (!scope.dependencies) kinds.emplace_back("dependencies");
  if (!scope.sites_without_feedback && (arguments.name == "sites" || arguments.name == "shapes"))
    kinds.emplace_back("sites with no feedback");
  return fmt::format("{} left out: {}.{}", counted(rows, "row"), listed(kinds),
                     scope.runtime_code ? "" : " --all shows more.");
}

Result<int> run_list(const ListArguments& arguments) {
  const auto recording = load_inputs(arguments.request);
  if (!recording) return fail(recording.error());
  const Result<present::Table> table = table_named(arguments.name, **recording, arguments.scope);
  if (!table) return fail(table.error());

  const bool is_text = arguments.format == "text";
  print_table(*table, arguments.format,
              arguments.top.value_or(is_text && !arguments.scope.runtime_code ? kRowsForPeople : SIZE_MAX));
  if (is_text && table->out_of_scope > 0)
    standard_output().line({present::muted(what_is_left_out(arguments, table->out_of_scope))});
  return kExitDone;
}

}  // namespace

Command list_command(CLI::App& program) {
  const auto arguments = std::make_shared<ListArguments>();
  CLI::App* parser = program.add_subcommand("list", "One of the window's lists");
  parser
      ->add_option("LIST", arguments->name,
                   "findings, functions, sites, shapes, deopts, compilations, refusals, classes, graphs or listings")
      ->required()
      ->type_name("");
  add_inputs(*parser, arguments->request)->required();
  add_format(*parser, arguments->format, {"csv"});
  add_scope(*parser, arguments->scope, "Include the runtime's own code and sites with no feedback");
  add_top(*parser, arguments->top, "Stop after N rows");
  return {parser, [arguments] { return run_list(*arguments); }};
}

}  // namespace jitlens::app
