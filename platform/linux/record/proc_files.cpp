#include "platform/linux/record/proc_files.h"

#include <fmt/format.h>

#include <charconv>
#include <fstream>
#include <sstream>

namespace jitlens::record {

std::filesystem::path proc_path(int process, std::string_view name) {
  return fmt::format("/proc/{}/{}", process, name);
}

std::string proc_text(int process, std::string_view name) {
  std::ostringstream text;
  text << std::ifstream(proc_path(process, name)).rdbuf();
  return text.str();
}

std::string options_of(int process) {
  return proc_text(process, "cmdline") + proc_text(process, "environ");
}

bool catches(int process, int signal) {
  constexpr std::string_view kField = "\nSigCgt:\t";
  const std::string status = proc_text(process, "status");
  const std::size_t at = status.find(kField);
  std::uint64_t caught = 0;
  if (at != std::string::npos) std::from_chars(&status[at + kField.size()], status.data() + status.size(), caught, 16);
  return (caught >> static_cast<unsigned>(signal - 1) & 1U) != 0;
}

}  // namespace jitlens::record
