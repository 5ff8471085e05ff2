#include "core/analysis/hotspot/findings.h"

namespace jitlens::analysis {

std::vector<Finding> hotspot_findings(const Recording& /*recording*/) {
  return {};
}

}  // namespace jitlens::analysis
