#pragma once

#include "platform/linux/agent/vm_layout.h"

// Tells what code the JVM has generated at an address. Any address may be asked for, also in a signal handler: only the
// heaps of code are read, and those never shrink.
namespace jitlens::agent {

/// A compiled method, or a stub or a group of stubs.
class Blob {
 public:
  /// False as a condition if there is none.
  static Blob at(Address pc);
  explicit operator bool() const { return start_ != 0; }

  /// With the return address. 0 if the code has no frame of a fixed size.
  Address frame_size() const;
  bool is_method() const { return load<std::uint16_t>(start_ + vm.blob.header_size) == vm.nmethod.size; }

  // Only for a method.
  Address method() const { return load(start_ + vm.nmethod.method); }
  std::uint32_t compile_id() const { return load<std::uint32_t>(start_ + vm.nmethod.compile_id); }
  /// The field has one byte or four, by the JDK.
  std::uint8_t level() const { return load<std::uint8_t>(start_ + vm.nmethod.level); }
  bool is_osr() const { return load<std::int32_t>(start_ + vm.nmethod.entry_bci) >= 0; }
  Address code_begin() const;
  /// A frame that waits to be deoptimised returns to a stub behind the code, and holds its true return address itself.
  bool is_behind_code(Address pc) const { return pc >= start_ + load<std::uint32_t>(start_ + vm.nmethod.stub_offset); }
  Address original_pc_offset() const { return load<std::uint32_t>(start_ + vm.nmethod.original_pc); }

 private:
  explicit Blob(Address start) : start_(start) {}

  Address start_;
};

bool is_in_interpreter(Address pc);

}  // namespace jitlens::agent
