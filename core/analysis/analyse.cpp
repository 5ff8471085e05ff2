#include "core/analysis/analyse.h"

#include <algorithm>

#include "core/analysis/function_index.h"
#include "core/analysis/heat.h"
#include "core/analysis/hotspot/findings.h"

namespace jitlens::analysis {

void analyse(Recording& recording) {
  store_heat(recording);
  index_functions(recording);
  std::vector<Finding> findings = hotspot_findings(recording);
  std::ranges::stable_sort(findings, std::greater(), &Finding::cost);
  for (Finding& finding : findings) recording.findings.add(std::move(finding));
}

}  // namespace jitlens::analysis
