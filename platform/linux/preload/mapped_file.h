#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <string_view>

namespace jitlens::preload {

/// It shows what others write to the file later, also once that is deleted, and takes no descriptor. Empty if the file
/// cannot be read.
inline std::string_view map_for_good(const char* path) {
  const int file = ::open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  const auto size = static_cast<std::size_t>(::lseek(file, 0, SEEK_END));
  const void* const bytes = ::mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  ::close(file);
  return bytes != MAP_FAILED ? std::string_view(static_cast<const char*>(bytes), size) : std::string_view();
}

}  // namespace jitlens::preload
