#pragma once

#include <QString>

#include <functional>
#include <string_view>

#include "core/base/result.h"

namespace jitlens::views {

class Host;

/// Writes all of `bytes`, or leaves what was at `path` as it was.
Result<> save_file(const QString& path, std::string_view bytes);

/// Calls `save` on another thread and tells the user how it went. It outlasts the view that asked.
void save_in_background(Host& host, const QString& path, std::function<Result<>()> save);

}  // namespace jitlens::views
