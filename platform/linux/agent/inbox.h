#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "platform/linux/agent/clocks.h"
#include "platform/linux/agent/stack_walk.h"

// What the JVM's threads hand to the agent's own. None of them ever waits for the disk.
namespace jitlens::agent {

struct RawSample {
  std::uint32_t thread;
  Microseconds time;
  /// The processor time that it stands for, or for an allocation, the number of the JVM's samples.
  std::int64_t weight;
  std::int64_t object_size;  ///< 0 unless it is an allocation.
  std::array<char, 512> object_class;
  RawStack stack;
};

/// Room for samples that takes no lock and allocates nothing, for signal handlers. The first free place is taken, so
/// that few of its pages are ever touched.
class SampleSlots {
 public:
  template <typename Fill>
  void add(Fill fill) {
    for (std::size_t index = 0; index < kSlots; ++index) {
      State expected = State::Free;
      if (states_[index] != expected || !states_[index].compare_exchange_strong(expected, State::Filling)) continue;
      fill(samples_[index]);
      states_[index] = State::Full;
      return;
    }
    ++lost_;
  }

  /// Each stays as it is until it is released.
  std::vector<const RawSample*> full() const {
    std::vector<const RawSample*> samples;
    for (std::size_t index = 0; index < kSlots; ++index) {
      if (states_[index] == State::Full) samples.push_back(&samples_[index]);
    }
    return samples;
  }
  void release(const RawSample* sample) { states_[sample - samples_.data()] = State::Free; }
  std::uint32_t take_lost() { return lost_.exchange(0); }

 private:
  enum class State : std::uint8_t { Free, Filling, Full };
  static constexpr std::size_t kSlots = 2048;

  std::array<std::atomic<State>, kSlots> states_;
  std::atomic<std::uint32_t> lost_;
  std::array<RawSample, kSlots> samples_;
};

/// A row of Record::Scopes.
struct ScopeRow {
  std::uint32_t offset = 0;
  std::uint16_t depth = 0;
  std::uint16_t bci_plus_one = 0;
  Address method = 0;
};

struct CompiledCode {
  std::uint32_t compile_id = 0;
  Address address = 0;
  std::string bytes;
  std::vector<ScopeRow> scopes;
  Address method = 0;
  std::uint8_t level = 0;
  bool is_osr = false;
};

struct Stub {
  std::string name;
  Address address = 0;
  std::size_t size = 0;
};

struct NamedThread {
  std::uint32_t number = 0;
  std::string name;
};

struct Stretch {
  Microseconds begin = 0;
  Microseconds length = 0;
};

/// All but samples.
struct News {
  std::vector<CompiledCode> code;
  std::vector<Stub> stubs;
  std::vector<NamedThread> threads;
  std::vector<Stretch> pauses;
};

class Inbox {
 public:
  template <typename Item>
  void post(std::vector<Item> News::* list, Item item) {
    const std::scoped_lock lock(mutex_);
    if (is_open_) (news_.*list).push_back(std::move(item));
  }
  News take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
  }
  /// For when nobody takes them any more.
  void close() { is_open_ = false; }

  std::uint32_t new_thread_number() { return ++threads_; }

 private:
  std::mutex mutex_;
  News news_;
  std::atomic<bool> is_open_ = true;
  std::atomic<std::uint32_t> threads_ = 0;
};

inline SampleSlots sample_slots;
/// Never destroyed, since threads go on while the process exits.
inline Inbox& inbox = *new Inbox;

}  // namespace jitlens::agent
