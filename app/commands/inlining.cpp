#include <iostream>

#include "app/commands/command.h"
#include "app/commands/common_options.h"
#include "app/commands/console.h"
#include "core/base/wording.h"
#include "core/present/hotspot/lists.h"
#include "core/present/hotspot/words.h"
#include "core/present/inlining/inline_trees.h"
#include "core/present/lookup.h"
#include "core/present/writers/json.h"

namespace jitlens::app {
namespace {

constexpr std::size_t kTreesForPeople = 20;

struct InliningArguments {
  LoadRequest request;
  std::string format;
  std::string method;
  bool failed = false;
  bool all = false;
};

std::vector<CompilationId> chosen_trees(const Recording& recording, const InliningArguments& arguments) {
  std::vector<CompilationId> trees;
  for (const CompilationId id : recording.compilations.ids()) {
    const Compilation& compilation = recording.compilations[id];
    const Function* const function = compilation.function ? &recording.functions[compilation.function] : nullptr;
    const bool is_asked_for = arguments.method.empty()
                                  ? arguments.all || function == nullptr || function->owner != Owner::Runtime
                                  : function != nullptr && present::name_contains(function->name, arguments.method);
    if (!is_asked_for || !present::has_inline_tree(recording, id) || (!compilation.failure.empty() && !arguments.all))
      continue;
    if (!arguments.failed || !present::inline_tree_calls(recording, id, true).empty()) trees.push_back(id);
  }
  present::sort_by_compile_id(recording, trees);
  return trees;
}

// People first want the code that ran in the end, for the hottest methods.
std::vector<CompilationId> main_trees(const Recording& recording, const std::vector<CompilationId>& trees) {
  const HashSet<CompilationId> chosen(trees.begin(), trees.end());
  std::vector<CompilationId> shown;
  std::ranges::copy_if(trees, std::back_inserter(shown),
                       [&](CompilationId id) { return !recording.compilations[id].function; });
  for (const FunctionId function : (recording.jvm ? present::methods_by_heat : present::functions_by_heat)(recording)) {
    if (shown.size() >= kTreesForPeople) break;
    const auto is_chosen = [&](CompilationId id) { return chosen.contains(id); };
    if (std::ranges::none_of(recording.functions[function].compilations, is_chosen)) continue;
    const CompilationId main = present::main_inline_tree(recording, function);
    if (is_chosen(main) && recording.compilations[main].call_count > 0) shown.push_back(main);
  }
  return shown;
}

std::string why_no_trees(const Recording& recording, const InliningArguments& arguments) {
  if (recording.calls.empty() && recording.runtime == Runtime::V8)
    return "The input has no inlined calls. Record with `jitlens record`, for long enough that V8 optimises the code.";
  if (recording.calls.empty())
    return "The input has no inlining decisions. Record with `-XX:+LogCompilation`, or with `-XX:+PrintCompilation "
           "-XX:+PrintInlining`.";
  if (arguments.failed) return "No call was refused in the compilations that were asked for.";
  return arguments.method.empty()
             ? "Only the runtime's own methods were compiled; `--all` shows them."
             : "No compiled method has that in its name. `jitlens list functions` shows those that there are.";
}

Result<int> run_inlining(const InliningArguments& arguments) {
  const auto loaded = load_inputs(arguments.request);
  if (!loaded) return fail(loaded.error());
  const Recording& recording = **loaded;
  const std::vector<CompilationId> trees = chosen_trees(recording, arguments);
  if (arguments.format == "json") {
    present::write_json_array(std::cout, trees.size(), [&](std::size_t index) {
      return present::inline_tree_value(recording, trees[index], arguments.failed);
    });
    return kExitDone;
  }
  present::Terminal out = standard_output();
  if (trees.empty()) out.paragraph(present::prose(why_no_trees(recording, arguments)));
  const std::vector<CompilationId> shown =
      arguments.all || !arguments.method.empty() ? trees : main_trees(recording, trees);
  for (const CompilationId id : shown) {
    if (id != shown.front()) out.line();
    out.line({present::strong(present::inline_tree_title(recording, id)),
              present::muted("  " + present::inline_tree_label(recording, id))});
    out.table(present::inline_tree_table(recording, id, arguments.failed));
  }
  if (shown.size() < trees.size()) {
    out.line();
    out.line({present::muted(
        fmt::format("{} of {} shown: the last of the hottest methods. --method TEXT or --all shows others.",
                    shown.size(), counted(trees.size(), "compilation")))});
  }
  return kExitDone;
}

}  // namespace

Command inlining_command(CLI::App& program) {
  const auto arguments = std::make_shared<InliningArguments>();
  CLI::App* parser = program.add_subcommand("inlining", "What each compilation inlined, and why not");
  add_inputs(*parser, arguments->request)->required();
  add_format(*parser, arguments->format);
  parser->add_option("--method", arguments->method, "Only methods with this in their name");
  parser->add_flag("--failed", arguments->failed, "Only calls that were not inlined, and the paths to them");
  parser->add_flag("--all", arguments->all, "Include the runtime's own methods, and compilations that gave no code");
  return {parser, [arguments] { return run_inlining(*arguments); }};
}

}  // namespace jitlens::app
