#include "core/sources/maps/kept_files.h"

#include "core/base/text.h"

namespace jitlens::sources {

std::filesystem::path kept_path(const std::filesystem::path& recording, std::string_view logged) {
  std::filesystem::path path = recording / "sources";
  for (const std::string_view part : split(logged, '/')) {
    // A NUL would end the name early for the system.
    path /= part == ".." || part.find('\0') != std::string_view::npos ? "_" : part;
  }
  return path;
}

}  // namespace jitlens::sources
