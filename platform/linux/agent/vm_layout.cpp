#include "platform/linux/agent/vm_layout.h"

#include <dlfcn.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <initializer_list>
#include <string>

namespace jitlens::agent {

VmLayout vm;

namespace {

Address option_list = VmLayout::kAbsent;
Address option_count = VmLayout::kAbsent;

/// The exported tables gHotSpotVMStructs and gHotSpotVMTypes. Other exports tell how their rows are laid out.
class VmTables {
 public:
  explicit VmTables(void* library) : library_(library) {}

  bool lacks_something() const { return lacks_something_; }

  /// A field moves between a class and its base from one JDK to the next, so several types can be named.
  Address optional(std::initializer_list<std::string_view> types, std::string_view name) const {
    for (Address row = fields_; row != 0 && load(row + field_type_) != 0; row += field_stride_) {
      if (load<const char*>(row + field_name_) != name) continue;
      if (std::ranges::count(types, load<const char*>(row + field_type_)) == 0) continue;
      return load(row + (load<std::int32_t>(row + is_static_) != 0 ? field_address_ : field_offset_));
    }
    return VmLayout::kAbsent;
  }

  Address field(std::initializer_list<std::string_view> types, std::string_view name) {
    return need(optional(types, name));
  }

  Address size_of(std::string_view type) {
    for (Address row = types_; row != 0 && load(row + type_name_) != 0; row += type_stride_) {
      if (load<const char*>(row + type_name_) == type) return load(row + type_size_);
    }
    return need(VmLayout::kAbsent);
  }

  Address need(Address value) {
    lacks_something_ = lacks_something_ || value == VmLayout::kAbsent;
    return value;
  }

 private:
  Address exported(const char* name) const {
    const auto* const value = static_cast<Address*>(::dlsym(library_, (std::string("gHotSpotVM") + name).c_str()));
    return value != nullptr ? *value : 0;
  }

  void* library_;
  bool lacks_something_ = false;
  Address fields_ = exported("Structs");
  Address field_stride_ = exported("StructEntryArrayStride");
  Address field_type_ = exported("StructEntryTypeNameOffset");
  Address field_name_ = exported("StructEntryFieldNameOffset");
  Address is_static_ = exported("StructEntryIsStaticOffset");
  Address field_offset_ = exported("StructEntryOffsetOffset");
  Address field_address_ = exported("StructEntryAddressOffset");
  Address types_ = exported("Types");
  Address type_stride_ = exported("TypeEntryArrayStride");
  Address type_name_ = exported("TypeEntryTypeNameOffset");
  Address type_size_ = exported("TypeEntrySizeOffset");
};

void read_thread_layout(VmTables& tables) {
  vm.thread = {.anchor = tables.field({"JavaThread"}, "_anchor"),
               .state = tables.field({"JavaThread"}, "_thread_state"),
               .stack_base = tables.field({"JavaThread", "Thread"}, "_stack_base"),
               .stack_size = tables.field({"JavaThread", "Thread"}, "_stack_size"),
               .os_thread = tables.field({"JavaThread", "Thread"}, "_osthread"),
               .os_id = tables.field({"OSThread"}, "_thread_id")};
  vm.anchor = {.sp = tables.field({"JavaFrameAnchor"}, "_last_Java_sp"),
               .pc = tables.field({"JavaFrameAnchor"}, "_last_Java_pc"),
               .fp = tables.field({"JavaFrameAnchor"}, "_last_Java_fp"),
               .in_wrapper = tables.field({"JavaCallWrapper"}, "_anchor")};
}

void read_code_layout(VmTables& tables) {
  vm.heap = {.only = tables.optional({"CodeCache"}, "_heap"),
             .all = tables.optional({"CodeCache"}, "_heaps"),
             .count = tables.field({"GrowableArrayBase", "GenericGrowableArray"}, "_len"),
             .items = tables.field({"GrowableArray<int>"}, "_data"),
             .memory = tables.field({"CodeHeap"}, "_memory"),
             .segment_map = tables.field({"CodeHeap"}, "_segmap"),
             .segment_shift = tables.field({"CodeHeap"}, "_log2_segment_size"),
             .low = tables.field({"VirtualSpace"}, "_low"),
             .high = tables.field({"VirtualSpace"}, "_high"),
             .block_used = tables.field({"HeapBlock::Header"}, "_used"),
             .block_size = tables.size_of("HeapBlock")};
  tables.need(std::min(vm.heap.only, vm.heap.all));
  vm.blob = {.header_size = tables.field({"CodeBlob"}, "_header_size"),
             .frame_words = tables.field({"CodeBlob"}, "_frame_size"),
             .code_begin = tables.optional({"CodeBlob"}, "_code_begin"),
             .code_offset = tables.optional({"CodeBlob"}, "_code_offset")};
  tables.need(std::min(vm.blob.code_begin, vm.blob.code_offset));
  vm.nmethod = {.size = tables.size_of("nmethod"),
                .method = tables.field({"nmethod", "CompiledMethod"}, "_method"),
                .compile_id = tables.field({"nmethod"}, "_compile_id"),
                .level = tables.field({"nmethod"}, "_comp_level"),
                .entry_bci = tables.field({"nmethod"}, "_entry_bci"),
                .stub_offset = tables.field({"nmethod"}, "_stub_offset"),
                .original_pc = tables.field({"nmethod"}, "_orig_pc_offset")};
  // The tables do not have the interpreter's frame. It gained a slot in JDK 9, which also split the heap of code.
  vm.interpreter = {.queue = tables.field({"AbstractInterpreter"}, "_code"),
                    .begin = tables.field({"StubQueue"}, "_stub_buffer"),
                    .size = tables.field({"StubQueue"}, "_buffer_limit"),
                    .bytecode_slot = vm.heap.all == VmLayout::kAbsent ? 7U : 8U};
  vm.call_stub_return = tables.field({"StubRoutines"}, "_call_stub_return_address");
}

void read_method_layout(VmTables& tables) {
  vm.method = {.fixed_part = tables.field({"Method"}, "_constMethod"),
               .fixed_size = tables.size_of("ConstMethod"),
               .pool = tables.field({"ConstMethod"}, "_constants"),
               .name = tables.field({"ConstMethod"}, "_name_index"),
               .descriptor = tables.field({"ConstMethod"}, "_signature_index"),
               .code_size = tables.field({"ConstMethod"}, "_code_size"),
               .pool_size = tables.size_of("ConstantPool"),
               .pool_class = tables.field({"ConstantPool"}, "_pool_holder"),
               .class_name = tables.field({"Klass"}, "_name"),
               .symbol_size = tables.field({"Symbol"}, "_length"),
               .symbol_text = tables.need(
                   std::min(tables.optional({"Symbol"}, "_body"), tables.optional({"Symbol"}, "_body[0]")))};
}

}  // namespace

bool try_copy(Address from, void* to, std::size_t size) {
  static const pid_t process = ::getpid();
  const iovec source{pointer_to(from), size};
  const iovec target{to, size};
  return ::process_vm_readv(process, &target, 1, &source, 1, 0) == static_cast<ssize_t>(size);
}

bool read_vm_layout(void* jvm_library) {
  VmTables tables(jvm_library);
  option_list = tables.optional({"Arguments"}, "_jvm_args_array");
  option_count = tables.optional({"Arguments"}, "_num_jvm_args");
  read_thread_layout(tables);
  read_code_layout(tables);
  read_method_layout(tables);
  return !tables.lacks_something() && try_load(reinterpret_cast<Address>(&vm.nmethod.size)) == vm.nmethod.size;
}

void hide_options(std::string_view part) {
  if (option_list == VmLayout::kAbsent || option_count == VmLayout::kAbsent) return;
  auto** const options = load<const char**>(option_list);
  int& count = *pointer_to<int>(option_count);
  const auto has_part = [&](std::string_view option) { return option.find(part) != std::string_view::npos; };
  count = static_cast<int>(std::remove_if(options, options + count, has_part) - options);
}

}  // namespace jitlens::agent
