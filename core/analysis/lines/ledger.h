#pragma once

#include <vector>

#include "core/model/cost_kind.h"
#include "core/model/recording.h"
#include "core/model/slow_path.h"

// This folder answers "why is my program slow?" from the samples down, in the same way for every runtime:
//
//   ledger.h         charges each tick to the nearest line that can be changed, and says what it was spent on
//   path_matcher.h   looks the frames under that line up in the runtime's catalogue of slow paths
//   common_paths.h   has the entries that both catalogues share
//   algorithms.h     has their tests for slow algorithms in the source
//   line_findings.h  makes findings of the time that the JIT's own records do not explain
//   settling.h       lets no two findings count the same time
//   hot_lines.h      sums the ledger up by line, for lists and cards
namespace jitlens::analysis {

/// The ticks that end in one frame, or the collector's ticks for the objects that were made there.
struct Charge {
  StackId stack;  ///< That frame. None for the collector's ticks where nothing tells who allocated.
  StackId line;   ///< The nearest frame that can be changed. None if the stack has only the runtime's code.
  StackId call;   ///< The outermost frame under that one. None for the line's own code.
  CostKind cost = CostKind::OwnCode;
  const catalogue::SlowPath* path = nullptr;
  double ticks = 0;

  FindingId finding;  ///< The one that is about this time.
  double saved = 0;   ///< How many of the ticks its repair may save.
};

/// Its ticks add up to Profile::program_ticks.
struct Ledger {
  std::vector<Charge> charges;
};

Ledger charge_ticks(const Recording& recording);

/// Where the frame's function stood, or where that starts if the input does not tell.
Location location_of_frame(const Recording& recording, StackId frame);
/// The same as the user wrote it, without a column.
Position line_of_frame(const Recording& recording, StackId frame);

}  // namespace jitlens::analysis
