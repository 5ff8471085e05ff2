#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/base/hash.h"
#include "core/io/contents.h"

namespace jitlens::sources {

/// Where a multi-release jar has the files for release N and later: in N/ under this.
inline constexpr std::string_view kVersionsFolder = "META-INF/versions/";

/// The members of a jar or a zip, from its central directory. libarchive gives no access to that: it visits each member
/// and converts its name and its time, which takes longer than unpacking the classes that a log needs.
class ZipIndex {
 public:
  /// Empty if the file is something else.
  explicit ZipIndex(const std::filesystem::path& path);

  /// `name` starts at the root of the packages, also in a packaged application or the JDK's sources. Thread-safe.
  std::optional<std::string> read(std::string_view name) const;
  /// The folders under kVersionsFolder that a JVM looks in, the highest first.
  const std::set<int, std::greater<>>& versions() const { return versions_; }

 private:
  io::Contents contents_;  // Without the script that starts an executable jar.
  std::unique_ptr<const std::string> directory_;
  HashMap<std::string_view, std::string_view> entries_;  // In the directory, by name.
  std::set<int, std::greater<>> versions_;
};

}  // namespace jitlens::sources
