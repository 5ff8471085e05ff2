#include "core/analysis/hotspot/last_code.h"

#include <algorithm>

#include "core/model/jvm.h"

namespace jitlens::analysis {

LastC2Code::LastC2Code(const Recording& recording) : is_last_(recording.compilations.size()) {
  std::vector<CompilationId> newest_first;
  std::ranges::copy_if(recording.compilations.ids(), std::back_inserter(newest_first), [&](CompilationId id) {
    return recording.compilations[id].tier == Tier::C2 && recording.compilations[id].function &&
           recording.jvm->compilations[id].stage == CompileStage::Installed;
  });
  std::ranges::sort(newest_first, std::greater(),
                    [&](CompilationId id) { return recording.compilations[id].compile_id; });
  HashSet<std::tuple<RunId, FunctionId>> replaced_methods;
  HashSet<std::tuple<RunId, FunctionId, Bci>> replaced_loops;
  for (const CompilationId id : newest_first) {
    const Compilation& code = recording.compilations[id];
    if (replaced_methods.contains({code.run, code.function})) continue;
    if (code.osr) {
      is_last_[id.index()] =
          replaced_loops.emplace(code.run, code.function, recording.jvm->compilations[id].osr_bci).second;
    } else {
      is_last_[id.index()] = true;
      // Without ids, nothing says which came later.
      if (code.compile_id) replaced_methods.emplace(code.run, code.function);
    }
  }
}

}  // namespace jitlens::analysis
