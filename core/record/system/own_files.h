#pragma once

#include <string_view>

// V8 and HotSpot give the files of machine code and graphs the same names in every process and every worker, truncate
// them on opening, and have no flag to change that. A library that is preloaded into them does: a thread that writes
// RECORDING/.jitlens/traces/KIND-REST gets RECORDING/KIND-PROCESS.THREAD-REST instead.
namespace jitlens::preload {

inline constexpr const char* kSharedFolder = "/.jitlens/traces/";

/// That library, as a file holds it.
std::string_view library_bytes();

}  // namespace jitlens::preload
