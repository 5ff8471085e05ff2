#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "platform/linux/agent/code_store.h"
#include "platform/linux/agent/labels.h"
#include "platform/linux/agent/methods.h"
#include "platform/linux/agent/vm_threads.h"

namespace jitlens::agent {

/// The mean distance between the objects that the JVM reports, which is also its default.
inline constexpr int kBytesPerAllocationSample = 512 * 1024;

/// Turns what the inbox holds into records. For one thread at a time.
class Writer {
 public:
  explicit Writer(int file) : output_(file) {}

  /// `interval` is the usual time between two samples of a thread.
  void begin(Microseconds interval);
  /// Writes all that has come in. False once the file takes no more.
  bool write_news();
  void note_wait(Stretch wait) { output_.add(Record::Wait, Body(since_start(wait.begin), wait.length)); }
  void describe_vm(const Body& facts) { output_.add(Record::Vm, facts); }
  void end();

 private:
  /// The three numbers of a frame in the file.
  using Frame = std::array<std::uint64_t, 3>;

  Microseconds since_start(Microseconds time) const { return std::max<Microseconds>(time - start_, 0); }
  void write_sample(const RawSample& sample);
  /// Outermost first. Adds to the sample's flags.
  std::vector<Frame> frames_of(const RawStack& stack, unsigned& flags);
  Frame interpreted_frame(const RawFrame& frame, Address bytecode_register);

  Microseconds start_ = read_clock();
  Microseconds start_since_1970_ = read_clock(CLOCK_REALTIME);
  Microseconds interval_ = kFinePeriod;
  Microseconds last_search_ = start_;
  Output output_;
  Methods methods_;
  Labels labels_;
  CodeStore code_{methods_, output_};
  VmThreads vm_threads_;
  std::vector<Frame> last_stack_;
};

}  // namespace jitlens::agent
