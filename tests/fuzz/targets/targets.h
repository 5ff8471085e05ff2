#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace jitlens::fuzz {

struct Surroundings {
  std::filesystem::path scratch;  ///< An empty folder. Every absolute path in a log is mapped into it.
  std::filesystem::path classes;  ///< The class files of the program that the HotSpot samples are of.
};

/// Gives any bytes to a group of parsers, and uses what they return. It crashes or throws if it finds a fault.
struct Target {
  std::string_view name;  ///< Also that of its folders under tests/fixtures/samples and tests/fuzz/found.
  void (*run)(std::string_view bytes, const Surroundings& surroundings);
};

std::span<const Target> all_targets();
/// Null if there is none of that name.
const Target* find_target(std::string_view name);

}  // namespace jitlens::fuzz
