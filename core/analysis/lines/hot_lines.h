#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/lines/ledger.h"
#include "core/analysis/tick_filter.h"

namespace jitlens::analysis {

struct CalledShare {
  std::string name;  ///< Of a builtin or a function of the runtime's library. Safe to share.
  double share = 0;
  bool is_plain_work = false;  ///< The catalogue knows most of it for work that is done well.
};

/// The time that is charged to one line. Each of its lists has the largest first.
struct HotLine {
  Position line;         ///< As the user wrote it. None for time without a frame that can be changed.
  FunctionId function;   ///< Of several on the line, the one with the most time.
  double share = 0;      ///< Of the program's time.
  double explained = 0;  ///< The part of that share which the findings' repairs may save.
  std::vector<CostShare> costs;
  std::vector<CalledShare> calls;  ///< Empty for a line with next to no time.
  std::vector<FindingId> findings;
};

/// The hottest first. Their shares add up to 1, unless there are no ticks.
std::vector<HotLine> hot_lines(const Recording& recording, const TickFilter& filter = {});
/// As its HotLine has it. None if no time is charged to that line.
FunctionId function_on_line(const Recording& recording, Position line);
/// The share of the chosen ticks that each finding's repair may save. None for one whose cost is in no tick.
IdVector<FindingId, std::optional<double>> savings_in(const Recording& recording, const TickFilter& filter);
/// Of all of them together, the largest first.
std::vector<CostShare> costs_of(const std::vector<HotLine>& lines);

}  // namespace jitlens::analysis
