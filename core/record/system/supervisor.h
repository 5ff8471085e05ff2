#pragma once

#include <chrono>
#include <csignal>
#include <cstdint>
#include <optional>

#include "core/record/system/process.h"

namespace jitlens::record {

/// Runs the recorded program, and knows every process that descends from it.
///
/// From its making to the exit of this process, signals that would end this process are held back or go to the
/// program, so that none can leave a recording half set up or half put away.
class Supervisor {
 public:
  Supervisor();

  /// A signal that has come since, and means that the program must not start.
  std::optional<Ending> interruption() const;
  /// On this process's own streams. What the program has started gets a moment to end after it.
  Result<Ending> run(const Launch& launch);
  /// Whether some of that is still running.
  bool is_outlived();

 private:
  /// Waits for one signal, and passes it on.
  void take_signal(std::chrono::milliseconds patience);
  /// False if this process has no child left.
  bool reap(int options);
  void kill_descendants();

  sigset_t watched_{};
  sigset_t inherited_{};
  int program_ = 0;
  std::optional<Ending> ending_;
  bool stopped_ = false;
};

enum class Force : std::uint8_t { Interrupt, Terminate, Kill };

/// Between fork and exec of a `jitlens record` that a window starts. It then takes stop_recording, and kills its
/// program if the window dies.
void prepare_for_window();
/// Once its program has ended, that process kills whatever the program left running, and puts the logs away.
void stop_recording(int process_id, Force force);

}  // namespace jitlens::record
