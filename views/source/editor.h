#pragma once

#include <QStringList>

#include <filesystem>

#include "core/base/result.h"
#include "core/model/position.h"
#include "views/shared/context.h"

class QWidget;

namespace jitlens::views {

/// The program and its arguments, from a command such as `code --goto {file}:{line}:{column}`. The command is split
/// into words first, so whatever the file is called it stays within one argument and is never the program.
Result<QStringList> editor_command(const QString& command, const std::filesystem::path& file, std::uint32_t line,
                                   std::uint32_t column);

/// Asks for the command, remembers it, and then calls `then`.
void choose_editor(QWidget* parent, std::function<void()> then = {});
/// Asks for the command the first time. A failure goes to Host::warn.
void open_in_editor(Context& context, Position position, QWidget* parent);

}  // namespace jitlens::views
