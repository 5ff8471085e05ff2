#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/io/file.h"

namespace jitlens::sources {

/// The file lib/modules, in which JDK 9 and later keep their classes.
class ModuleImage {
 public:
  struct Resource {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;  ///< 0 if it is missing or compressed.
  };

  /// None if the file is something else.
  static std::optional<ModuleImage> open(const std::filesystem::path& path);

  /// One for each name, such as "java/util/HashMap.class", in whichever module it is.
  std::vector<Resource> locate(std::span<const std::string> names) const;
  /// Thread-safe.
  std::optional<std::string> read(Resource resource) const;

 private:
  std::shared_ptr<io::File> file_;
  std::string index_;  // Offsets, locations and strings.
  std::size_t locations_start_ = 0;
  std::size_t strings_start_ = 0;
  std::uint64_t data_start_ = 0;
};

}  // namespace jitlens::sources
