#pragma once

#include <QString>

#include <string_view>

#include "core/base/result.h"

namespace jitlens::views {

/// Writes all of `bytes`, or leaves what was at `path` as it was.
Result<> save_file(const QString& path, std::string_view bytes);

}  // namespace jitlens::views
