#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Numbers and lists as people read them, the same in every locale.
namespace jitlens {

/// "12,345"
std::string grouped(std::int64_t number);
/// "1 shape", "5 shapes". `plural` is needed only where an "s" does not make it.
std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural = {});
/// "38%", "2.5%", "<0.1%" from a share between 0 and 1.
std::string percent(double share);
/// "338 bytes", "1.2 MB"
std::string byte_size(std::uint64_t bytes);
/// "340 µs", "12.5 ms", "3.20 s"
std::string duration(std::int64_t microseconds);
/// "a", "a and b", "a, b and c"; past `limit` items, "a, b and 5 more".
std::string listed(const std::vector<std::string>& items, std::size_t limit = 4);

}  // namespace jitlens
