#include "core/record/system/places.h"

#include <sys/statvfs.h>

#include <cstdlib>
#include <cstring>

#include "core/record/system/process.h"

namespace jitlens::record {

const char* const kSystemTemporaryFolder = "/tmp";
const char* const kDiscardingFile = "/dev/null";

std::filesystem::path data_folder() {
  const std::filesystem::path data = variable("XDG_DATA_HOME");
  return data.is_absolute() ? data : std::filesystem::path(variable("HOME")) / ".local/share";
}

bool can_hold_programs(const std::filesystem::path& folder) {
  struct statvfs status{};
  return ::statvfs(folder.c_str(), &status) != 0 || (status.f_flag & ST_NOEXEC) == 0;
}

Result<std::filesystem::path> create_private_folder(const std::filesystem::path& start) {
  std::string name = start.string() + "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) return fail("{} cannot be created: {}.", name, std::strerror(errno));
  return name;
}

}  // namespace jitlens::record
