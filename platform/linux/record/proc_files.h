#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// What Linux tells of another process.
namespace jitlens::record {

std::filesystem::path proc_path(int process, std::string_view name);
/// Empty if it cannot be read.
std::string proc_text(int process, std::string_view name);
/// Its command line and its environment, in either of which an option can stand.
std::string options_of(int process);
/// Whether it has a handler for the signal. Without one, the signal would end it.
bool catches(int process, int signal);

}  // namespace jitlens::record
