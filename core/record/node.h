#pragma once

#include <filesystem>

#include "core/record/request.h"
#include "core/record/system/process.h"

// NODE_OPTIONS refuses V8's log flags, so each Node process must get them on its command line. Two things see to that:
// a `node` first on PATH, which calls back into jitlens, and a preloaded script for children started without PATH.
namespace jitlens::record {

/// Writes both into the recording's launch folder, and returns the PATH that starts with the shim.
Result<std::string> install_node_shim(const Request& request, const std::filesystem::path& folder);
/// From then on the shim adds no flags. It stays, as does the script, since a process that outlives the recording may
/// remember where they are.
void retire_node_shim(const std::filesystem::path& folder);
/// Only when no process of the recording is left.
void remove_node_shim(const std::filesystem::path& folder);

/// The request's command, which is a Node, with the flags that its version takes. Package managers get none.
Result<Launch> node_launch(const Request& request, const std::filesystem::path& folder);

}  // namespace jitlens::record
