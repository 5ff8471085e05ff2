#pragma once

#include <spawn.h>

#include <csignal>

#include "core/record/system/process.h"

namespace jitlens::record {

sigset_t no_signals();
/// Starts it with `blocked` as its signal mask. `flags` are posix_spawn's.
Result<pid_t> spawn(const Launch& launch, const posix_spawn_file_actions_t* actions, const sigset_t& blocked,
                    short flags = 0);

}  // namespace jitlens::record
