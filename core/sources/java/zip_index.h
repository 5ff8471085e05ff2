#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/hash.h"
#include "core/base/progress.h"
#include "core/io/file.h"
#include "core/sources/java/packed_file.h"

namespace jitlens::sources {

/// The members of a jar or a zip. libarchive can only walk through them, so this keeps where each one is.
class ZipIndex {
 public:
  /// Empty if the file is something else. It ends at the member `last`, if one is named.
  ZipIndex(const std::filesystem::path& path, const Progress& progress, std::string_view last = {});

  /// `name` starts at the root of the packages, also in a packaged application or the JDK's sources. Thread-safe.
  std::optional<std::string> read(const std::string& name) const;

 private:
  io::Contents contents_;
  HashMap<std::string, PackedFile> members_;
};

}  // namespace jitlens::sources
