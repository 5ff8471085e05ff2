#pragma once

#include <cstdint>

#include "core/analysis/heat.h"
#include "core/model/recording.h"

namespace jitlens::analysis {

/// Judges costs, which are in ticks, against the whole run.
class CostScale {
 public:
  explicit CostScale(const Profile& profile) : total_(profile.charged_ticks), interval_(profile.interval) {}

  bool can_rank() const { return total_ >= kTicksToRank; }
  double ticks_in(double microseconds) const { return microseconds / static_cast<double>(interval_); }

  /// Whether it is more than chance, and more than nothing.
  bool matters(double cost, double least_share) const {
    constexpr double kFewestTicks = 8;
    return cost >= kFewestTicks && cost >= least_share * total_;
  }

  /// `ticks` are those that were measured at the place; `cost` is how many of them a fix may save.
  void rate(Finding& finding, double cost, double ticks) const {
    finding.cost = cost;
    if (!can_rank()) return;
    finding.share = std::min(1.0, ticks / total_);
    // A severity is what fails a build, so it must not rest on a handful of ticks.
    constexpr double kFewestToBeSure = 20;
    if (cost < kFewestToBeSure) return;
    finding.severity = cost >= 0.10 * total_   ? Severity::High
                       : cost >= 0.03 * total_ ? Severity::Medium
                                               : Severity::Low;
  }

 private:
  std::uint32_t total_;
  Time interval_;
};

}  // namespace jitlens::analysis
