#pragma once

#include <cstdint>

// Input past these is refused. docs/limits.md lists them for users.
namespace jitlens::limits {

inline constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20U;
inline constexpr std::uint64_t kLineBytes = 256 * kMebibyte;
/// Of one input that is piped, compressed or decoded, and so has to be copied to a temporary file.
inline constexpr std::uint64_t kSpooledBytes = 16384 * kMebibyte;
/// Of a file that a log only refers to: a source, a source map, a class file.
inline constexpr std::uint64_t kReferencedFileBytes = 256 * kMebibyte;

}  // namespace jitlens::limits
