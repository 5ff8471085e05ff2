#pragma once

#include <filesystem>
#include <string_view>

#include "core/load/load.h"
#include "views/shared/context.h"

class QWidget;

// Asking where the files that a log refers to are on this machine, and remembering the answer. It holds for the logs
// of one folder: the same path in a log from elsewhere may well be another project's.
namespace jitlens::views {

/// Adds what finds `found` for the name in the log, and its neighbours with it: a path mapping for a whole path, and a
/// source path for a relative one.
void add_lookup_for(ReadOptions& options, std::string_view logged, const std::filesystem::path& found);

/// Adds what was remembered for these inputs, after what the request already has.
void recall_lookup(LoadRequest& request);
/// Remembers the options for what is open, and reloads with them.
void apply_lookup(Context& context, const ReadOptions& options);

/// A file dialog for one missing file.
void ask_for_file(Context& context, std::string_view logged, QWidget* parent);
/// A dialog with the path mappings, the class path and the source path.
void edit_lookup(Context& context, QWidget* parent);

}  // namespace jitlens::views
