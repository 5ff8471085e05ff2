#include <oneapi/tbb/global_control.h>

#include <cstdint>
#include <string>

#include "core/load/load.h"
#include "core/present/present.h"
#include "core/present/writers/json.h"

namespace {

using namespace jitlens;

constexpr std::size_t kRowsVisited = 8;

// Much of an input is parsed only when it is shown: map texts, graphs, listings.
void show_everything(const Recording& recording) {
  const present::Scope scope = present::Scope::everything();
  present::overview(recording, scope);
  for (const present::ListKind& kind : present::lists(recording)) {
    const present::Table table = kind.make(recording, scope);
    for (std::size_t row = 0; row < std::min(table.row_count, kRowsVisited); ++row) {
      present::to_json(present::row_value(table, row));
      for (const present::Column& column : table.columns) column.text(row);
      if (table.place) present::card(recording, table.place(row));
    }
  }
  for (const ScriptId script : recording.scripts.ids() | std::views::take(kRowsVisited))
    present::annotate(recording, script);
}

}  // namespace

// One target serves every reader: the seeds decide which one an input reaches.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  Progress progress;
  const auto recording = load({.texts = {{.name = "input", .text = std::string(bytes, bytes + size)}}}, progress);
  if (recording) show_everything(**recording);
  return 0;
}
