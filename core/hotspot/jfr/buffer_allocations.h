#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "core/base/hash.h"

namespace jitlens::hotspot::jfr {

/// An event for each allocation buffer makes millions. This boils those of a chunk down to a few thousand with the same
/// sum, before their stacks are read.
class BufferAllocations {
 public:
  /// In the chunk's own terms.
  struct Place {
    std::uint64_t thread = 0;
    std::uint64_t stack = 0;
    std::uint64_t type = 0;

    bool operator==(const Place&) const = default;
  };
  struct Row {
    Place place;
    std::uint64_t ticks = 0;  ///< Of its first event.
    std::uint64_t bytes = 0;
  };

  /// The events of one place are added up over `span` ticks of the chunk's clock.
  explicit BufferAllocations(double span) : span_(span) {}

  void add(const Row& event) {
    const Place& place = event.place;
    Row& open = open_[SpreadHash::spread(place.stack ^ (place.type << 24U) ^ (place.thread << 48U)) % kOpenRows];
    const auto since = static_cast<double>(static_cast<std::int64_t>(event.ticks - open.ticks));
    if (open.bytes > 0 && open.place == place && std::abs(since) < span_) {
      open.bytes += event.bytes;
      return;
    }
    if (open.bytes > 0) rows_.push_back(open);
    open = event;
  }

  /// By time. Where there are too many, the large rows stay as they are, and a sample of the small ones has their
  /// bytes.
  std::vector<Row> finish();

 private:
  static constexpr std::size_t kOpenRows = 4096;

  double span_;
  std::vector<Row> open_ = std::vector<Row>(kOpenRows);  // The latest for each hash of a place.
  std::vector<Row> rows_;
};

}  // namespace jitlens::hotspot::jfr
