#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "core/record/system/process.h"

namespace jitlens::record {

/// Runs the recorded program, and knows every process that descends from it.
///
/// From its making to the exit of this process, signals that would end this process are held back or go to the
/// program, so that none can leave a recording half set up or half put away.
class Supervisor {
 public:
  static std::unique_ptr<Supervisor> create();
  virtual ~Supervisor() = default;

  /// A signal that has come since, and means that the program must not start.
  virtual std::optional<Ending> interruption() const = 0;
  /// On this process's own streams. What the program has started gets a moment to end after it. `watch` is called
  /// ten times a second while the program runs.
  virtual Result<Ending> run(const Launch& launch, const std::function<void()>& watch) = 0;
  /// Without a program of its own: calls `watch` ten times a second, until that returns false or a signal asks to end.
  virtual void wait(const std::function<bool()>& watch) = 0;
  /// How often step_window has been called for this process.
  virtual int window_steps() const = 0;
  /// Whether some of that is still running.
  virtual bool is_outlived() = 0;
};

enum class Force : std::uint8_t { Interrupt, Terminate, Kill };

/// Between fork and exec of a `jitlens record` that a window starts. It then takes stop_recording, and kills its
/// program if the window dies.
void prepare_for_window();
/// Once its program has ended, that process kills whatever the program left running, and puts the logs away.
void stop_recording(int process_id, Force force);
/// Opens the window of time of that recording now, or closes it if it is open.
void step_window(int process_id);

}  // namespace jitlens::record
