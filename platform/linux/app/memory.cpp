#include "app/memory.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <new>

void jitlens::app::tune_allocator() {
  // glibc raises this threshold as large blocks are freed, and then keeps a log's scratch memory for good.
  constexpr int kReturnedToSystemBytes = 1024 * 1024;
  ::mallopt(M_MMAP_THRESHOLD, kReturnedToSystemBytes);
}

// AddressSanitizer has operators of its own.
#ifndef __SANITIZE_ADDRESS__

// Page faults take a quarter of the time of a large load, unless its tables ask for huge pages.
void* operator new(std::size_t bytes) {
  constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;
  void* const block = bytes < kHugePageBytes ? std::malloc(bytes) : ::memalign(kHugePageBytes, bytes);
  if (block == nullptr) throw std::bad_alloc();
  if (bytes >= kHugePageBytes) ::madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

void operator delete(void* block) noexcept {
  std::free(block);
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept {
  std::free(block);
}

#endif
