#include "platform/linux/preload/repeats.h"

#include <algorithm>
#include <utility>

namespace jitlens::preload {

void Credit::spend(std::size_t bytes) {
  left_ -= static_cast<double>(bytes);
  spent_ += static_cast<double>(bytes);
}

void Credit::earn(std::int64_t now) {
  constexpr double kFirstBytesPerMicrosecond = 0.5;
  constexpr double kLeastBytesPerMicrosecond = 0.005;
  const auto passed = static_cast<double>(now - std::exchange(last_earned_, now));
  const double rate = std::max(kFirstBytesPerMicrosecond / (1 + spent_ / most_), kLeastBytesPerMicrosecond);
  left_ = std::min(left_ + passed * rate, most_);
}

void Credit::raise_to(double bytes) {
  left_ = std::max(left_, bytes);
}

bool Repeats::keeps(std::uint64_t pc, std::size_t bytes) {
  // Enough to tell a site's shapes and keys.
  constexpr std::uint32_t kRecordsOfOnePlace = 48;
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  Place& place = places_[(pc * kGoldenRatio >> 32U) % places_.size()];
  if (place.pc != pc) place = {.pc = pc};
  place.records = std::min(place.records, kRecordsOfOnePlace) + 1;
  if (place.records <= kRecordsOfOnePlace) return true;
  if (is_paused_) return false;
  credit_.spend(bytes);
  is_paused_ = credit_.left() < 0;
  return true;
}

void Repeats::earn(std::int64_t now) {
  constexpr double kEnoughToGoOn = 32'000;
  credit_.earn(now);
  if (credit_.left() >= kEnoughToGoOn) is_paused_ = false;
}

void Repeats::note_new_code(std::int64_t now) {
  constexpr std::int64_t kBetweenNewCode = 2000;
  constexpr double kCreditForNewCode = 4000;
  if (!is_paused_ || now - last_new_code_ <= kBetweenNewCode) return;
  last_new_code_ = now;
  credit_.raise_to(kCreditForNewCode);
  is_paused_ = false;
}

void Repeats::start_anew() {
  credit_ = Credit(kFullCredit);
  credit_.raise_to(kFullCredit);
  is_paused_ = false;
}

}  // namespace jitlens::preload
