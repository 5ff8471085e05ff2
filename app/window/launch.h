#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/base/result.h"
#include "core/load/load.h"

namespace jitlens::app {

struct Launch {
  LoadRequest request;
  std::optional<std::string> example;  ///< Empty for the default one.
  std::string go_to;
  std::filesystem::path screenshot;  ///< If set, the window is drawn into this file and never shown.
  std::string theme;                 ///< "light", "dark", or empty for the one in the settings.
  std::optional<std::pair<int, int>> size;
  std::string version;
};

/// Called in place of the window, with the reason why none can be shown. The process then exits with its result.
using WithoutDisplay = std::function<int(const Result<LoadRequest>& request, const std::string& reason)>;

/// Runs the window until it is closed.
Result<> run_window(const Launch& launch, const WithoutDisplay& without_display);

}  // namespace jitlens::app
