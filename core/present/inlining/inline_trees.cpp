#include "core/present/inlining/inline_trees.h"

#include <algorithm>

#include "core/analysis/heat.h"
#include "core/analysis/runtime_rules.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/present/columns.h"
#include "core/present/compilation_names.h"

namespace jitlens::present {
namespace {

/// Of rows in pre-order, keeps the wanted ones and those above them.
template <typename Row>
void keep_paths_to(std::vector<Row>& rows, const auto& depth_of, const auto& is_wanted) {
  std::vector<Row> kept;
  int needed_below = 0;
  for (const Row& row : std::views::reverse(rows)) {
    if (!is_wanted(row) && depth_of(row) >= needed_below) continue;
    needed_below = depth_of(row);
    kept.push_back(row);
  }
  rows.assign(kept.rbegin(), kept.rend());
}

std::string_view uncertainty_of(analysis::InlineTree tree) {
  return tree.recording->view->compilation_facts(*tree.recording, tree.compilation).uncertain_because;
}

std::string callee_label(const Recording& recording, CallId id) {
  const std::string name = function_label(recording, recording.calls[id].callee);
  const ShapeId guard = recording.view->call_facts(recording, id).guard;
  const std::string receiver = guard ? recording.view->class_label(recording, recording.shapes[guard].class_name) : "";
  return !guard || name.starts_with(receiver + "::") || name.starts_with(receiver + " (")
             ? name
             : fmt::format("{} for {}", name, receiver);
}

HashMap<CompilationId, std::uint32_t> ticks_by_code(const Profile& profile) {
  HashMap<CompilationId, std::uint32_t> ticks;
  for (const Tick& tick : profile.ticks) {
    if (tick.compilation) ++ticks[tick.compilation];
  }
  return ticks;
}

}  // namespace

bool has_inline_tree(const Recording& recording, CompilationId id) {
  return recording.view->compilation_facts(recording, id).has_tree;
}

void sort_by_compile_id(const Recording& recording, std::vector<CompilationId>& trees) {
  std::ranges::stable_sort(trees, {}, [&](CompilationId id) {
    return std::pair(recording.compilations[id].run, recording.compilations[id].compile_id);
  });
}

std::vector<CompilationId> inline_trees_of(const Recording& recording, FunctionId function) {
  std::vector<CompilationId> trees = recording.compilations.ids_where([&](CompilationId id) {
    return recording.compilations[id].function == function && has_inline_tree(recording, id);
  });
  sort_by_compile_id(recording, trees);
  return trees;
}

CompilationId main_inline_tree(const Recording& recording, FunctionId function) {
  const std::vector<CompilationId> trees = inline_trees_of(recording, function);
  if (trees.size() == 1) return trees.front();
  HashMap<CompilationId, std::uint32_t> ticks = ticks_by_code(recording.profile);
  const auto rank = [&](CompilationId id) {
    const Compilation& compilation = recording.compilations[id];
    return std::tuple(compilation.failure.empty(), compilation.tier, ticks[id], !compilation.osr,
                      compilation.compile_id, id);
  };
  return trees.empty() ? CompilationId() : std::ranges::max(trees, {}, rank);
}

CompilationId first_inline_tree(const Recording& recording) {
  const auto has_calls = [&](CompilationId id) { return recording.compilations[id].call_count > 0; };
  // The hottest function may have run only inlined, so the code that was sampled comes first.
  CompilationId hottest;
  std::uint32_t most = 0;
  for (const auto& [id, count] : ticks_by_code(recording.profile)) {
    const FunctionId function = recording.compilations[id].function;
    if (function && has_calls(id) && recording.functions[function].owner != Owner::Runtime &&
        std::pair(count, id) > std::pair(most, hottest))
      std::tie(most, hottest) = std::pair(count, id);
  }
  if (hottest) return hottest;
  FunctionId best;
  for (const FunctionId id : analysis::functions_by_heat(recording)) {
    const Function& function = recording.functions[id];
    if (std::ranges::any_of(function.compilations, has_calls) &&
        (!best || function.owner < recording.functions[best].owner))
      best = id;
  }
  return main_inline_tree(recording, best);
}

std::string inline_tree_label(const Recording& recording, CompilationId id) {
  return fmt::format("{} · {} · {}", compilation_label(recording, id), ascii_lower(fate_badge(recording, id).text),
                     counted(recording.compilations[id].call_count, "call"));
}

std::string inline_tree_title(const Recording& recording, CompilationId id) {
  const FunctionId function = recording.compilations[id].function;
  return function ? function_label(recording, function) : "An unknown method";
}

std::vector<CallId> inline_tree_calls(const Recording& recording, CompilationId id, bool failures_only) {
  std::vector<CallId> calls;
  std::ranges::copy(calls_of(recording.compilations[id]), std::back_inserter(calls));
  if (failures_only) {
    keep_paths_to(
        calls, [&](CallId call) { return recording.calls[call].depth; },
        [&](CallId call) { return recording.calls[call].outcome != Outcome::Inlined; });
  }
  return calls;
}

Table inline_tree_table(const Recording& recording, CompilationId id, bool failures_only,
                        const analysis::CallTimes* times) {
  const auto call = [&recording](CallId row) -> const Call& { return recording.calls[row]; };
  const std::vector<CallId> rows = inline_tree_calls(recording, id, failures_only);
  TableBuilder table(rows);
  table
      .column({"callee", "Call", Look::Name},
              [=, &recording](CallId row) { return recording.functions[call(row).callee].name; })
      .label([&recording](CallId row) { return callee_label(recording, row); })
      .column({"outcome", "Outcome"}, [&recording](CallId row) { return outcome_badge(recording, row).text; })
      .tone([&recording](CallId row) { return outcome_badge(recording, row).tone; });
  if (times != nullptr && std::ranges::any_of(rows, [&](CallId row) { return times->total(row) > 0; })) {
    HashMap<CallId, Value> shares;
    for (const CallId row : rows) shares[row] = share_value(times->total(row), times->whole());
    table.after("callee")
        .column(time_head("Share of the program's time: in this call of this compilation, with all that it calls."),
                [shares = std::move(shares)](CallId row) { return shares.at(row); })
        .after("outcome");
  }
  const bool logs_refusals = recording.rules->traits().has_refusals;
  if (logs_refusals || std::ranges::any_of(rows, [&](CallId row) { return !call(row).reason.empty(); })) {
    const auto count = [&recording](CallId row) { return recording.view->call_facts(recording, row).count; };
    table.column({"reason", "Reason"}, [&recording](CallId row) { return recording.view->call_reason(recording, row); })
        .column({"bytes", "Bytes", Look::Count, "The callee's bytecode."},
                [=, &recording](CallId row) { return or_null(recording.functions[call(row).callee].bytecode_size); });
    if (std::ranges::any_of(rows, count))
      table.column({"count", "Calls", Look::Count, "Counted at this call, over all callers of its method."},
                   [=](CallId row) { return or_null(count(row)); });
  }
  if (logs_refusals) {
    table.column({"bci", "bci", Look::Id, "Where the call is in its caller's bytecode."},
                 [=](CallId row) { return call(row).bci; });
  }
  if (std::ranges::any_of(rows, [&](CallId row) { return call(row).position.line > 0; })) {
    add_where_column(table, recording, [=, &recording](CallId row) { return recording.locate(call(row).position); });
  }
  Table built =
      table.depth([=](CallId row) { return call(row).depth - 1; }).place([](CallId row) { return row; }).build();
  built.when_empty =
      recording.compilations[id].call_count > 0 ? "Every call was inlined." : "The compilation has no calls to show.";
  if (const std::string_view why = uncertainty_of({&recording, id}); !why.empty()) {
    built.note = fmt::format("Not certain. {}", why);
    built.when_empty += " " + built.note;
  }
  return built;
}

Value inline_tree_value(const Recording& recording, CompilationId id, bool failures_only,
                        const analysis::CallTimes* times) {
  List calls;
  calls.reserve(recording.compilations[id].call_count);
  for (const CallId row : inline_tree_calls(recording, id, failures_only)) {
    const Call& call = recording.calls[row];
    Object fields;
    fields.reserve(8);
    fields.emplace_back("depth", call.depth);
    fields.emplace_back("bci", bci_value(call.bci));
    fields.emplace_back("callee", recording.functions[call.callee].name);
    fields.emplace_back("inlined",
                        call.outcome == Outcome::Unknown ? Value() : Value(call.outcome == Outcome::Inlined));
    fields.emplace_back("reason", or_null(call.reason));
    fields.emplace_back("line", or_null(call.position.line));
    fields.emplace_back("count", or_null(recording.view->call_facts(recording, row).count));
    const bool has_times = times != nullptr && !times->empty();
    fields.emplace_back("share", has_times ? Value(static_cast<double>(times->total(row)) / times->whole()) : Value());
    calls.emplace_back(std::move(fields));
  }
  const Compilation& compilation = recording.compilations[id];
  const Function* const method = compilation.function ? &recording.functions[compilation.function] : nullptr;
  Object tree{{"compile_id", compilation.compile_id},
              {"method", method != nullptr ? Value(method->name) : Value()},
              {"signature", method != nullptr ? or_null(method->signature) : Value()},
              {"compiler", or_null(key_of(compilation.tier))},
              {"osr", compilation.osr},
              {"run", compilation.run.index()},
              {"failure", or_null(compilation.failure)},
              {"certain", uncertainty_of({&recording, id}).empty()},
              {"doubt", or_null(uncertainty_of({&recording, id}))}};
  // Not in the braces, which would copy them all.
  tree.emplace_back("calls", std::move(calls));
  return tree;
}

std::string explain_difference(ComparedTree left, ComparedTree right, const analysis::AlignedCall& row) {
  if (!row.differs) return {};
  const bool left_inlines = row.left && left.tree.recording->calls[row.left].outcome == Outcome::Inlined;
  const auto [inlining, inlined] = left_inlines ? std::pair(left, row.left) : std::pair(right, row.right);
  const auto [other, refused] = left_inlines ? std::pair(right, row.right) : std::pair(left, row.left);
  const Recording& recording = *inlining.tree.recording;
  const std::string reason = refused ? recording.view->call_reason(*other.tree.recording, refused) : "not recorded";
  if (contains(recording.calls[inlined].reason, "by ciReplay")) return reason + ", but another call's record fits";
  if (refused) return contains(other.tree.recording->calls[refused].reason, "ciReplay") ? "no record fits" : reason;
  return recording.view->call_facts(recording, inlined).guard ? "only one tests for this receiver"
                                                              : "only one has this call";
}

Table comparison_table(ComparedTree left, ComparedTree right, bool differences_only) {
  using Row = analysis::AlignedCall;
  std::vector<Row> rows = analysis::align_trees(left.tree, right.tree);
  const auto differences = static_cast<std::uint64_t>(std::ranges::count_if(rows, &Row::differs));
  if (differences_only)
    keep_paths_to(rows, [](const Row& row) { return row.depth; }, [](const Row& row) { return row.differs; });
  const auto either = [=](const Row& row) {
    return row.left ? std::pair(left.tree.recording, row.left) : std::pair(right.tree.recording, row.right);
  };
  TableBuilder table(std::move(rows));
  table.column({"callee", "Call", Look::Name},
               [=](const Row& row) { return callee_label(*either(row).first, either(row).second); });
  if (left.tree.recording->rules->traits().has_refusals)
    table.column({"bci", "bci", Look::Id},
                 [=](const Row& row) { return either(row).first->calls[either(row).second].bci; });
  for (const auto& [key, side, member] :
       {std::tuple("left", left, &Row::left), std::tuple("right", right, &Row::right)}) {
    table
        .column({key, side.title},
                [tree = side.tree, call = member](const Row& row) {
                  return row.*call ? outcome_badge(*tree.recording, row.*call).text : "";
                })
        .tone([tree = side.tree, call = member](const Row& row) {
          return row.differs && row.*call ? outcome_badge(*tree.recording, row.*call).tone : Tone::Muted;
        });
  }
  table.column({"difference", "Difference"}, [=](const Row& row) { return explain_difference(left, right, row); })
      .depth([](const Row& row) { return row.depth - 1; });
  if (left.tree.recording == right.tree.recording) {
    table.place([&recording = *left.tree.recording](const Row& row) {
      // A refusal has more to explain.
      return !row.left || (row.right && recording.calls[row.right].outcome == Outcome::Refused) ? row.right : row.left;
    });
  }
  Table built = table.build();
  built.when_empty = "Both inline the same calls.";
  built.note = differences == 0 ? built.when_empty
                                : counted(differences, "call is", "calls are") + " inlined in only one of them.";
  for (const ComparedTree& side : {left, right}) {
    if (!uncertainty_of(side.tree).empty() && !contains(built.note, uncertainty_of(side.tree)))
      built.note += fmt::format(" Not certain. {}", uncertainty_of(side.tree));
  }
  return built;
}

}  // namespace jitlens::present
