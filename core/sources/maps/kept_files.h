#pragma once

#include <filesystem>
#include <string_view>

namespace jitlens::sources {

/// Where a recording has its copy of a file that its logs name, since the next build overwrites the file itself.
/// Always inside `recording`, whatever the name.
std::filesystem::path kept_path(const std::filesystem::path& recording, std::string_view logged);

}  // namespace jitlens::sources
