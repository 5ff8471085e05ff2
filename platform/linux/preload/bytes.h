#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string_view>

namespace jitlens::preload {

/// This library has no C++ runtime, and so no std::string.
class Bytes {
 public:
  void add(std::string_view more) {
    if (size_ + more.size() > room_) {
      void* const larger = std::realloc(bytes_, 2 * (size_ + more.size()));
      if (larger == nullptr) return;
      bytes_ = static_cast<char*>(larger);
      room_ = 2 * (size_ + more.size());
    }
    // V8 writes a script's text letter by letter.
    if (more.size() == 1) {
      bytes_[size_] = more.front();
    } else {
      std::ranges::copy(more, bytes_ + size_);
    }
    size_ += more.size();
  }
  std::string_view view() const { return {bytes_, size_}; }
  void clear() { size_ = 0; }

 private:
  char* bytes_ = nullptr;
  std::size_t size_ = 0;
  std::size_t room_ = 0;
};

}  // namespace jitlens::preload
