#include "core/present/columns.h"
#include "core/v8/present/view.h"

namespace jitlens::present {

void V8ListsAndCards::complete_list(const Recording& recording, TableBuilder<FunctionId>& table) const {
  const auto function = [&recording](FunctionId id) -> const Function& { return recording.functions[id]; };
  if (recording.maps) {
    add_worst_site_column(table.before("script"), recording, {.title = "Worst site"}, std::identity(), state_title);
    table
        .column({.title = "Tier", .help = "The best tier that it reached."},
                [=](FunctionId id) { return static_cast<int>(function(id).tier); })
        .label([=](FunctionId id) { return title_of(function(id).tier); });
  }
  if (recording.profile.ticks.empty()) {
    // V8's lists always have the keys of ticks.
    table.after("tier").column({"self_ticks"}, kNoValue).column({"total_ticks"}, kNoValue);
    table.note("The log has no ticks, so functions are ordered by tier. `--prof` records them.");
  }
  add_original_field(table.after("deopts"), recording, [=](FunctionId id) { return function(id).location; });
  table.when_empty("The log names no function. Record with `--log-ic --prof`, or with `jitlens record`.");
}

void V8ListsAndCards::complete_list(const Recording& recording, TableBuilder<DeoptId>& table) const {
  const auto deopt = [&recording](DeoptId id) -> const Deopt& { return recording.deopts[id]; };
  table.before("harmless").column({"kind"}, [=](DeoptId id) { return deopt(id).kind; });
  table.after("harmless").column({"inlined_at"}, [=, &recording](DeoptId id) {
    List callers;
    for (const Frame& frame : deopt(id).inlined_at) callers.push_back(position_value(recording, frame.location.logged));
    return callers;
  });
  add_original_field(table, recording, [=](DeoptId id) { return deopt(id).frame.location; });
  table.when_empty(recording.range
                       ? "That range has no deopts."
                       : "The log has no deopts. Either there were none, or it was recorded without `--log-deopt`.");
}

void V8ListsAndCards::complete_list(const Recording& recording, TableBuilder<CompilationId>& table) const {
  const auto code = [&recording](CompilationId id) -> const Compilation& { return recording.compilations[id]; };
  table.after("tier").label([=](CompilationId id) { return tier_text(code(id)); });
  table.after("time")
      .column({"invalidated", "Deopt at", Look::Duration},
              [=](CompilationId id) { return time_value(code(id).invalidated); })
      .column({"size", "Size", Look::Bytes}, [=](CompilationId id) { return or_null(code(id).code_size); })
      .column({"inlined"},
              [=, &recording](CompilationId id) {
                const auto outcome = [&](CallId call) { return recording.calls[call].outcome; };
                return static_cast<std::size_t>(std::ranges::count(calls_of(code(id)), Outcome::Inlined, outcome));
              })
      .when_empty("Nothing ran long enough for Maglev or TurboFan to compile it.");
  add_position_fields(table, recording, [=, &recording](CompilationId id) {
    return recording.functions[code(id).function].location.logged;
  });
}

}  // namespace jitlens::present
