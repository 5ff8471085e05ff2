#pragma once

#include "core/hotspot/samples/agent_file.h"
#include "core/model/recording.h"

namespace jitlens::hotspot {

/// A JVM that was attached to has no log. This gives its run what the samples tell in place of one: where its classes
/// are, and for all code that was sampled, its compiler and what it inlined.
void describe_attached_vm(Recording& recording, RunId run, const agent::SampleFile& file, const agent::FileVm& vm);

}  // namespace jitlens::hotspot
