#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace jitlens::preload {

/// What a reader of the log takes to be at each address. A map can die, and another take its place.
class LoggedMaps {
 public:
  struct Entry {
    std::uint64_t address = 0;
    std::uint32_t fingerprint = 0;
    bool is_known = false;      ///< The reader has a shape for the address, and the fingerprint is that one's.
    bool is_described = false;  ///< By a text, or by a transition from a map that is.
  };

  /// Valid until the next call. When the table is full it starts anew, which only makes more texts be logged.
  Entry& at(std::uint64_t address);

 private:
  static constexpr std::size_t kRoom = std::size_t{1} << 18U;

  std::array<Entry, kRoom> entries_{};
  std::size_t used_ = 0;
};

}  // namespace jitlens::preload
