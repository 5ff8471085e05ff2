#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <string_view>

#include "core/base/result.h"

namespace jitlens::views {

class Host;

/// Refuses a path that Qt cannot spell, and would write under another name.
Result<QString> name_to_save_as(const std::filesystem::path& path);

/// Writes all of `bytes`, or leaves what was at `path` as it was.
Result<> save_file(const QString& path, std::string_view bytes);

/// Calls `save` on another thread and tells the user how it went. It outlasts the view that asked.
void save_in_background(Host& host, const QString& path, std::function<Result<>()> save);

}  // namespace jitlens::views
