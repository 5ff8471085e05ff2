#pragma once

#include "core/model/recording.h"
#include "core/v8/log/code_table.h"

namespace jitlens::v8 {

/// Adds the deopt, and ends the life of its code unless it is only a change of tier.
void add_deopt(const DeoptRecord& record, RunId run, CodeTable& codes, ScriptTable& scripts, Recording& recording);

/// Maglev logs no inlining table before V8 14. Gives each frame of the run's deopts that is left without a function
/// the innermost one whose text holds its position.
void name_inlined_frames(RunId run, const CodeTable& codes, Recording& recording);

}  // namespace jitlens::v8
