#include "platform/linux/preload/live_map.h"

#include <bit>
#include <cstring>

namespace jitlens::preload {
namespace {

// Offsets in a map, as V8's src/objects/map.h lists them.
constexpr std::uint64_t kInstanceType = 12;
constexpr std::uint64_t kElementsKind = 15;
constexpr std::uint64_t kFlags = 16;
constexpr std::uint64_t kPadding = 20;
constexpr std::uint64_t kConstructorOrParent = 32;
constexpr std::uint64_t kDescriptors = 40;

bool is_layout_known = false;

/// An object's address has 1 in its two lowest bits.
template <typename Field = std::uint64_t>
Field field_of(std::uint64_t object, std::uint64_t offset) {
  Field field = 0;
  std::memcpy(&field, std::bit_cast<const char*>(object - 1 + offset), sizeof field);
  return field;
}

bool is_object(std::uint64_t value) {
  return (value & 3U) == 1;
}

std::uint16_t type_of(std::uint64_t object) {
  return field_of<std::uint16_t>(field_of(object, 0), kInstanceType);
}

}  // namespace

void LiveMap::allow_for_version(unsigned major) {
  constexpr unsigned kFirstChecked = 9;
  constexpr unsigned kLastChecked = 14;
  is_layout_known = major >= kFirstChecked && major <= kLastChecked;
}

std::optional<LiveMap> LiveMap::at(std::uint64_t address) {
  // With compressed pointers, one of them stands in place of the padding.
  if (!is_layout_known || !is_object(address) || field_of<std::uint32_t>(address, kPadding) != 0) return std::nullopt;
  return LiveMap(address);
}

std::uint32_t LiveMap::property_count() const {
  constexpr std::uint32_t kBits = 10;
  return (field_of<std::uint32_t>(address_, kFlags) >> kBits) & ((1U << kBits) - 1);
}

bool LiveMap::is_prototypes() const {
  constexpr std::uint32_t kBit = 20;
  return (field_of<std::uint32_t>(address_, kFlags) >> kBit & 1U) != 0;
}

std::optional<LiveMap> LiveMap::parent() const {
  const std::uint64_t pointed_to = field_of(address_, kConstructorOrParent);
  return is_object(pointed_to) && type_of(pointed_to) == type_of(address_) ? at(pointed_to) : std::nullopt;
}

std::uint32_t LiveMap::fingerprint() const {
  // Each descriptor is a name, details and a value. They start at this word or the next, and all from here on are
  // tagged.
  constexpr std::uint64_t kFirstTaggedWord = 3;
  constexpr std::uint16_t kLastNameType = 0x80;
  constexpr std::uint64_t kHashOfName = 8;
  constexpr std::uint32_t kPrime = 16'777'619;
  std::uint32_t hash = field_of<std::uint16_t>(address_, kInstanceType);
  const auto mix = [&](std::uint32_t more) { hash = (hash * kPrime) ^ more; };
  mix(field_of<std::uint8_t>(address_, kElementsKind));
  mix(property_count());
  const std::uint64_t descriptors = field_of(address_, kDescriptors);
  for (std::uint64_t word = 0; word < std::uint64_t{3} * property_count(); ++word) {
    const std::uint64_t value = field_of(descriptors, (kFirstTaggedWord + word) * sizeof value);
    if (is_object(value) && type_of(value) <= kLastNameType) mix(field_of<std::uint32_t>(value, kHashOfName));
  }
  return hash;
}

}  // namespace jitlens::preload
