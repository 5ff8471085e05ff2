#include "core/analysis/analyse.h"

#include <oneapi/tbb/parallel_invoke.h>

#include "core/analysis/function_index.h"
#include "core/analysis/heat.h"
#include "core/analysis/lines/settling.h"
#include "core/analysis/runtime_rules.h"

namespace jitlens::analysis {

void analyse(Recording& recording) {
  tbb::parallel_invoke([&] { store_heat(recording); }, [&] { index_functions(recording); });
  recording.rules->prepare(recording);
  settle_findings(recording);
}

}  // namespace jitlens::analysis
