#pragma once

#include <atomic>

namespace jitlens::preload {

/// One of V8's flags, which any thread can turn on and off while V8 runs. That is a store to the flag's own byte. V8's
/// function for it is not thread-safe, and changes the hash by which V8 accepts code that the program has cached.
class V8Switch {
 public:
  /// Finds the byte by what `set_flag` changes, and leaves the flag on. Call it before V8 starts. `in_v8` is any
  /// address in V8's program or library.
  void find(const void* in_v8, bool (*set_flag)(const char*), const char* on, const char* off);

  /// False for Deno and Chromium, which export nothing of V8.
  bool is_found() const { return byte_ != nullptr; }
  void set(bool is_on) {
    if (byte_ != nullptr) std::atomic_ref(*byte_).store(is_on ? 1 : 0, std::memory_order_relaxed);
  }

 private:
  char* byte_ = nullptr;
};

inline constinit V8Switch cache_logging;   ///< --log-ic
inline constinit V8Switch map_logging;     ///< --log-maps
inline constinit V8Switch map_describing;  ///< --log-maps-details
inline constinit V8Switch source_logging;  ///< --log-source-code

}  // namespace jitlens::preload
