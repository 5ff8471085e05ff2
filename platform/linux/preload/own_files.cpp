#include "core/record/system/own_files.h"

#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstring>

namespace jitlens::preload {
namespace {

using OwnPath = std::array<char, PATH_MAX>;

/// The parts of RECORDING/.jitlens/traces/KIND-REST. Each points into that text.
struct SharedPath {
  const char* recording = nullptr;
  const char* shared_folder = nullptr;
  const char* kind = nullptr;
  const char* rest = nullptr;
};

/// A thread can run one isolate after another, so its files of one name are numbered, from 1.
OwnPath own_path(const SharedPath& shared, int number) {
  std::array<char, 16> suffix{};
  if (number > 1) (void)std::snprintf(suffix.data(), suffix.size(), ".%d", number);
  OwnPath path{};
  (void)std::snprintf(path.data(), path.size(), "%.*s/%.*s-%d.%d%s%s",
                      static_cast<int>(shared.shared_folder - shared.recording), shared.recording,
                      static_cast<int>(shared.rest - shared.kind), shared.kind, ::getpid(), ::gettid(), suffix.data(),
                      shared.rest);
  return path;
}

std::FILE* open_own_file(const char* function, const char* path, const char* mode) {
  const auto open = reinterpret_cast<std::FILE* (*)(const char*, const char*)>(::dlsym(RTLD_NEXT, function));
  SharedPath shared{.recording = path};
  if (path != nullptr && mode[0] != 'r') shared.shared_folder = std::strstr(path, kSharedFolder);
  if (shared.shared_folder == nullptr) return open(path, mode);
  shared.kind = shared.shared_folder + std::strlen(kSharedFolder);
  shared.rest = std::strchr(shared.kind, '-');
  if (shared.rest == nullptr) return open(path, mode);

  int taken = 0;
  while (::access(own_path(shared, taken + 1).data(), F_OK) == 0) ++taken;
  const bool goes_on = mode[0] == 'a' && taken > 0;
  return open(own_path(shared, goes_on ? taken : taken + 1).data(), mode);
}

}  // namespace

// These stand in for the C library's, which C++ streams call too.
std::FILE* own_fopen(const char* path, const char* mode) asm("fopen");
std::FILE* own_fopen64(const char* path, const char* mode) asm("fopen64");

std::FILE* own_fopen(const char* path, const char* mode) {
  return open_own_file("fopen", path, mode);
}

std::FILE* own_fopen64(const char* path, const char* mode) {
  return open_own_file("fopen64", path, mode);
}

}  // namespace jitlens::preload
