#pragma once

#include <string>
#include <string_view>

#include "platform/linux/agent/clocks.h"
#include "platform/linux/agent/vm_layout.h"

// Samples the threads that run the program's Java code. A thread is given as the VM's structure for it.
namespace jitlens::agent {

/// False if the signal is in use already.
bool install_sample_handler();
void remove_sample_handler();
bool is_sample_handler_installed();

/// Starts its timer, unless it has one.
void add_program_thread(Address thread);
void name_program_thread(Address thread, std::string name);
/// The calling one.
void remove_program_thread();
bool is_program_thread(pid_t id);
/// For good.
void stop_sampling();

/// A fine timer takes long to set up, so a thread gets one only once a tick has found it running. After a second of
/// samples it gets a slower one.
void refine_timers();
/// Whether a thread is running or ready to. In native code that is known only by a sample after `since`.
bool is_program_running(Microseconds since);

/// Samples an object that the calling thread has just made.
void sample_allocation(std::string_view descriptor, std::int64_t size, std::int64_t weight);

}  // namespace jitlens::agent
