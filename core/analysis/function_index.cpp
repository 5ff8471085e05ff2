#include "core/analysis/function_index.h"

#include <algorithm>
#include <tuple>

namespace jitlens::analysis {

void index_functions(Recording& recording) {
  for (const CompilationId id : recording.compilations.ids()) {
    const Compilation& compilation = recording.compilations[id];
    if (!compilation.function) continue;
    Function& function = recording.functions[compilation.function];
    function.compilations.push_back(id);
    if (compilation.failure.empty()) function.tier = std::max(function.tier, compilation.tier);
  }
  const auto badness = [&](SiteId id) {
    const Site& site = recording.sites[id];
    return std::tuple(health_of(site), cache_state(site), site.ticks);
  };
  for (const SiteId id : recording.sites.ids()) {
    if (!recording.sites[id].function) continue;
    Function& function = recording.functions[recording.sites[id].function];
    function.sites.push_back(id);
    if (!function.worst_site || badness(id) > badness(function.worst_site)) function.worst_site = id;
  }
  for (const DeoptId id : recording.deopts.ids()) {
    if (const FunctionId function = recording.deopts[id].frame.function)
      recording.functions[function].deopts.push_back(id);
  }
}

}  // namespace jitlens::analysis
