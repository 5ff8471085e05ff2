#pragma once

#include "core/record/system/preload.h"

// What `jitlens record` wants of the agent, by the settings that lie beside its library.
namespace jitlens::agent {

void read_settings();
/// It is over too once a process that has attached is gone.
preload::State wanted_state();

}  // namespace jitlens::agent
