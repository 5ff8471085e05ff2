#include "platform/linux/preload/recording.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "platform/linux/preload/mapped_file.h"

namespace jitlens::preload {
namespace {

const char* own_path = nullptr;
std::string_view settings;

// Before this library's other constructors.
__attribute__((constructor(101))) void read_settings() {
  Dl_info library{};
  if (::dladdr(static_cast<const void*>(&own_path), &library) == 0) return;
  own_path = library.dli_fname;
  const int error = errno;
  settings = map_for_good(beside_library(kSettingsFile).data());
  errno = error;
}

}  // namespace

Path beside_library(const char* name) {
  Path path{};
  const int folder_size = static_cast<int>(std::strlen(own_path) - std::strlen(kLibraryFile));
  (void)std::snprintf(path.data(), path.size(), "%.*s%s", folder_size, own_path, name);
  return path;
}

const char* library_path() {
  return own_path;
}

std::string_view all_settings() {
  return settings;
}

const char* setting(Setting kind) {
  const char* found = nullptr;
  for_each_setting(kind, [&](const char* text) { found = text; });
  return found;
}

bool is_recording() {
  return !settings.empty() && ::access(beside_library(kSettingsFile).data(), R_OK) == 0;
}

bool can_log() {
  if (!is_recording()) return false;
  if (::faccessat(AT_FDCWD, setting(Setting::Folder), W_OK | X_OK, AT_EACCESS) == 0) return true;
  report(Obstacle::NoAccess);
  return false;
}

void report(Obstacle obstacle, const char* program) {
  report_letter(static_cast<char>(obstacle), program);
}

void report_letter(char letter, const char* program) {
  std::array<char, 64> name{};
  (void)std::snprintf(name.data(), name.size(), "%s/%c%d", kObstacleFolder, letter, ::getpid());
  [[maybe_unused]] const int failed =
      ::symlink(program != nullptr ? program : program_invocation_short_name, beside_library(name.data()).data());
}

void report_ending(int child, int status) {
  if (settings.empty()) return;
  std::array<char, 64> name{};
  std::array<char, 16> number{};
  (void)std::snprintf(name.data(), name.size(), "%s/%c%d", kObstacleFolder, kEndingLetter, child);
  (void)std::snprintf(number.data(), number.size(), "%d", status);
  [[maybe_unused]] const int failed = ::symlink(number.data(), beside_library(name.data()).data());
}

}  // namespace jitlens::preload
