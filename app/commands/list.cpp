#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/base/wording.h"
#include "core/present/present.h"
#include "core/present/profile/threads.h"

namespace jitlens::app {
namespace {

struct ListArguments {
  std::string name;
  LoadRequest request;
  std::string format;
  std::string thread;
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
  for (const char* standard : {"functions", "lines", "sites", "shapes", "deopts", "compilations", "graphs", "findings",
                               "allocations", "pauses"}) {
    if (name == standard) return present::Table{.when_empty = fmt::format("This input has no {}.{}", name, others)};
  }
  return fail("This input has no list named {}.{}", name, others);
}

std::string what_is_left_out(const ListArguments& arguments, std::size_t rows) {
  const present::Scope& scope = arguments.scope;
  std::vector<std::string> kinds;
  if (!scope.runtime_code) kinds.emplace_back("the runtime's own code");
  if (!arguments.thread.empty()) kinds.emplace_back("other threads");
  if (!scope.dependencies) kinds.emplace_back("dependencies");
  if (!scope.sites_without_feedback && (arguments.name == "sites" || arguments.name == "shapes"))
    kinds.emplace_back("sites with no feedback");
  return fmt::format("{} left out: {}.{}", counted(rows, "row"), listed(kinds),
                     scope.runtime_code ? "" : " --all shows more.");
}

Result<int> run_list(const ListArguments& arguments) {
  const auto recording = load_inputs(arguments.request);
  if (!recording) return fail(recording.error());
  // Findings have the same fields for both runtimes, and a baseline must have them all.
  const Recordings halves = arguments.name == "findings" ? with_other_runtime(*recording) : Recordings{*recording};
  if (const auto& other = (*recording)->other_runtime; other && halves.size() == 1)
    report(fmt::format("This is {} only. For {}, add --runtime {}.", title_of((*recording)->runtime),
                       title_of(other->runtime), key_of(other->runtime)));
  std::vector<present::Table> tables;
  for (const auto& half : halves) {
    const Result<ThreadId> thread = present::thread_named(*half, arguments.thread);
    if (!thread) return fail(thread.error());
    present::Scope scope = arguments.scope;
    scope.thread = *thread;
    // Compilations outside the range were kept, since their code can run inside it.
    if (arguments.name == "compilations") scope.time = half->range;
    Result<present::Table> table = table_named(arguments.name, *half, scope);
    if (!table) return fail(table.error());
    if (scope.thread && std::ranges::none_of(table->columns, &present::Column::follows_range))
      return fail("The list of {} is not counted by thread, so --thread does not apply to it.", arguments.name);
    tables.push_back(std::move(*table));
  }
  if (arguments.format != "text") {
    print_table(present::joined(std::move(tables)), arguments.format, arguments.top.value_or(SIZE_MAX));
    return kExitDone;
  }
  for (std::size_t index = 0; index < tables.size(); ++index) {
    if (index > 0) standard_output().line();
    if (tables.size() > 1) standard_output().line({present::strong(title_of(halves[index]->runtime))});
    standard_output().table(tables[index],
                            arguments.top.value_or(arguments.scope.runtime_code ? SIZE_MAX : kRowsForPeople));
    if (tables[index].out_of_scope > 0)
      standard_output().line({present::muted(what_is_left_out(arguments, tables[index].out_of_scope))});
  }
  return kExitDone;
}

}  // namespace

Command list_command(CLI::App& program) {
  const auto arguments = std::make_shared<ListArguments>();
  CLI::App* parser = program.add_subcommand("list", "One of the window's lists");
  parser
      ->add_option(
          "LIST", arguments->name,
          "findings, lines, functions, sites, shapes, deopts, compilations, refusals, classes, allocations, pauses, "
          "threads, graphs or listings")
      ->required()
      ->type_name("");
  add_inputs(*parser, arguments->request)->required();
  add_format(*parser, arguments->format, {"csv"});
  add_scope(*parser, arguments->scope, "Include the runtime's own code and sites with no feedback");
  add_thread(*parser, arguments->thread);
  add_top(*parser, arguments->top, "Stop after N rows");
  return {parser, [arguments] { return run_list(*arguments); }};
}

}  // namespace jitlens::app
