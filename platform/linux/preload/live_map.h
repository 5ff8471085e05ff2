#pragma once

#include <cstdint>
#include <optional>

namespace jitlens::preload {

/// One of V8's maps, read where it lies in the heap. That is safe only on the thread that is writing a record with its
/// address, since no collection runs meanwhile. Printing a map takes V8 a thousand times as long as this.
class LiveMap {
 public:
  /// Call it before V8 starts. Maps of a version whose layout was never checked are not read.
  static void allow_for_version(unsigned major);
  /// None for such a version, and for a build that compresses pointers.
  static std::optional<LiveMap> at(std::uint64_t address);

  std::uint64_t address() const { return address_; }
  std::uint32_t property_count() const;
  /// It belongs to one object, which others inherit from.
  bool is_prototypes() const;
  /// The map that a transition has led here from.
  std::optional<LiveMap> parent() const;
  /// Of its kind of object and its properties' names, none of which ever changes.
  std::uint32_t fingerprint() const;

 private:
  explicit LiveMap(std::uint64_t address) : address_(address) {}

  std::uint64_t address_;
};

}  // namespace jitlens::preload
