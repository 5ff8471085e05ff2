#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

// HotSpot exports a table of where its fields lie, for debuggers. The agent reads the VM's data by it, which takes no
// lock and so can be done in a signal handler.
namespace jitlens::agent {

using Address = std::uintptr_t;
inline constexpr Address kWord = sizeof(Address);

template <typename Type = void>
Type* pointer_to(Address address) {
  return reinterpret_cast<Type*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// Only for memory that is known to be there.
template <typename Value = Address>
Value load(Address address) {
  Value value;
  std::memcpy(static_cast<void*>(&value), pointer_to(address), sizeof value);
  return value;
}

/// For memory that may be gone. It asks the kernel, which fails where a plain read would crash.
bool try_copy(Address from, void* to, std::size_t size);

/// 0 if it cannot be read.
template <typename Value = Address>
Value try_load(Address address) {
  Value value{};
  return try_copy(address, &value, sizeof value) ? value : Value{};
}

/// Offsets of fields, sizes of types, and addresses of static fields. What not every JDK has is kAbsent in the others.
struct VmLayout {
  static constexpr Address kAbsent = ~Address{0};

  struct {
    Address anchor, state, stack_base, stack_size, os_thread, os_id;
  } thread;
  /// Where a thread left Java code. A call from the VM into Java saves the one before in its wrapper.
  struct {
    Address sp, pc, fp, in_wrapper;
  } anchor;
  struct {
    Address only, all, count, items;  ///< JDK 8 has one heap of code, and later ones a list.
    Address memory, segment_map, segment_shift, low, high, block_used, block_size;
  } heap;
  struct {
    Address header_size, frame_words, code_begin, code_offset;
  } blob;
  struct {
    Address size, method, compile_id, level, entry_bci, stub_offset, original_pc;
  } nmethod;
  struct {
    Address queue, begin, size;
    Address bytecode_slot;  ///< In words below a frame's base.
  } interpreter;
  struct {
    Address fixed_part, fixed_size, pool, name, descriptor, code_size;
    Address pool_size, pool_class, class_name, symbol_size, symbol_text;
  } method;
  Address call_stub_return;
};

/// Fills in `vm`. False if this JVM is not a HotSpot that has all that is needed.
bool read_vm_layout(void* jvm_library);
extern VmLayout vm;

/// Takes the options that have `part` in them out of the list that a program can ask its JVM for.
void hide_options(std::string_view part);

}  // namespace jitlens::agent
