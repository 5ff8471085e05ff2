#pragma once

#include <QString>

#include <filesystem>
#include <vector>

namespace jitlens::views {

/// A bundled folder that opens as an input.
struct Example {
  QString name;
  QString title;
  QString about;
  std::filesystem::path path;
};

inline constexpr const char* kDefaultExample = "javascript";

/// Those that came with this executable, the default one first. Needs a QCoreApplication.
std::vector<Example> bundled_examples();

}  // namespace jitlens::views
