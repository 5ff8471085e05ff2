#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/present/profile/call_trees.h"
#include "core/present/writers/csv.h"
#include "core/present/writers/json.h"

namespace jitlens::app {
namespace {

constexpr std::size_t kCallsForPeople = 40;

struct ProfileArguments {
  LoadRequest request;
  std::string format;
  bool bottom_up = false;
  bool all = false;
  std::optional<std::size_t> top;
};

Result<int> run_profile(const ProfileArguments& arguments) {
  const auto recording = load_inputs(arguments.request);
  if (!recording) return fail(recording.error());
  const present::Table table =
      present::call_tree_table(**recording, arguments.all ? present::Scope::everything() : present::Scope(),
                               arguments.bottom_up ? present::TreeDirection::BottomUp : present::TreeDirection::TopDown,
                               arguments.top.value_or(arguments.format == "text" ? kCallsForPeople : SIZE_MAX));
  if (arguments.format == "text") {
    standard_output().table(table, SIZE_MAX);
  } else if (arguments.format == "csv") {
    present::write_csv(std::cout, table, SIZE_MAX);
  } else {
    present::write_json(std::cout, table, SIZE_MAX);
  }
  return kExitDone;
}

}  // namespace

Command profile_command(CLI::App& program) {
  const auto arguments = std::make_shared<ProfileArguments>();
  CLI::App* parser = program.add_subcommand("profile", "The call tree, from a log's ticks or a .cpuprofile");
  add_inputs(*parser, arguments->request)->required();
  parser->add_flag("--bottom-up", arguments->bottom_up, "Start from the hottest functions, and show their callers");
  parser->add_flag("--all", arguments->all, "Include the runtime's own code");
  add_top(*parser, arguments->top, "Keep the N heaviest rows", 1);
  add_format(*parser, arguments->format, {"csv"});
  return {parser, [arguments] { return run_profile(*arguments); }};
}

}  // namespace jitlens::app
