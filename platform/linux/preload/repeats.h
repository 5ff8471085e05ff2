#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace jitlens::preload {

/// Bytes of log that may be spent, each of which takes V8 about the same time. It refills with time, and the more has
/// been spent the more slowly, so that a server's log grows slowly.
class Credit {
 public:
  /// It holds nothing until it first earns.
  constexpr explicit Credit(double most) : most_(most) {}

  double left() const { return left_; }
  void spend(std::size_t bytes);
  /// `now` is in microseconds.
  void earn(std::int64_t now);
  void raise_to(double bytes);

 private:
  double most_;
  double left_ = 0;
  double spent_ = 0;
  std::int64_t last_earned_ = 0;
};

/// Tells the places that write one kind of record without end from those that settle. Repeats are paid from a credit,
/// and while that is spent, the kind is paused.
class Repeats {
 public:
  bool is_paused() const { return is_paused_; }
  /// Whether a record from that address in code is to be written.
  bool keeps(std::uint64_t pc, std::size_t bytes);
  void earn(std::int64_t now);
  /// New code has new sites, which log only until they have settled. So a pause ends for it, though not all the time.
  void note_new_code(std::int64_t now);
  /// For the start of a window of time.
  void start_anew();

 private:
  struct Place {
    std::uint64_t pc = 0;
    std::uint32_t records = 0;
  };
  static constexpr double kFullCredit = 1.5e6;

  Credit credit_{kFullCredit};
  std::int64_t last_new_code_ = 0;
  bool is_paused_ = false;
  std::array<Place, 8192> places_{};
};

}  // namespace jitlens::preload
