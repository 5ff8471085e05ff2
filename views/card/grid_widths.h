#pragma once

#include <optional>
#include <vector>

namespace jitlens::views {

/// Narrow columns get what they want, and the others equal shares of the rest. None if such a share is too narrow to
/// read, and the cells are better written one after the other.
std::optional<std::vector<int>> share_width(std::vector<int> wanted, int room);

}  // namespace jitlens::views
