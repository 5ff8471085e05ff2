#pragma once

#include <array>
#include <climits>
#include <string_view>

#include "core/record/system/preload.h"

// The library that `jitlens record` has every process of a recording load, through LD_PRELOAD. It stands in for a few
// functions (hook.h): v8.cpp and jvm.cpp give a runtime its flags, children.cpp passes the library on, files.cpp opens
// the logs, sandbox.h does that ahead of time for Chromium, v8_log.h writes V8's, and jvm_log.h ends a JVM's early.
// core/record/system/preload.h is its contract with jitlens.
//
// This header is what a process knows of the recording that it is part of. Nothing here allocates, so a child of vfork
// may call it.
namespace jitlens::preload {

using Path = std::array<char, PATH_MAX>;

/// As LD_PRELOAD named it.
const char* library_path();
Path beside_library(const char* name);
/// The settings as they were when this process started. Empty if the recording had ended by then.
std::string_view all_settings();

template <typename Visit>
void for_each_setting(Setting kind, Visit visit) {
  for_each_setting(all_settings(), kind, visit);
}

/// The last of its kind, or null.
const char* setting(Setting kind);
/// As `jitlens record` says now.
inline State current_state() {
  return state_in(all_settings());
}
/// False once `jitlens record` has begun to put the logs away.
bool is_recording();
/// Whether a runtime that starts now can write its log. Reports the obstacle if there is one.
bool can_log();
/// Tells `jitlens record`. The program is this one, unless it is named.
void report(Obstacle obstacle, const char* program = nullptr);
/// The same for one of the letters that are no Obstacle.
void report_letter(char letter, const char* program = nullptr);
/// Tells `jitlens record` that a child of this process ended with that status, which is not 0.
void report_ending(int child, int status);

}  // namespace jitlens::preload
