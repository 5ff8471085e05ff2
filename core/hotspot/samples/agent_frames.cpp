#include "core/hotspot/samples/agent_frames.h"

#include <fmt/format.h>

#include <ranges>

#include "core/base/symbol_name.h"
#include "core/base/text.h"
#include "core/hotspot/model/jvm_names.h"
#include "core/hotspot/model/jvm_tables.h"

namespace jitlens::hotspot {

std::string readable_label(std::string_view name) {
  if (name.empty()) return std::string(kNativeCode);
  const std::string_view plain = take_until(name, '@');
  return name_in_symbol(plain.substr(0, plain.find("(0x")));
}

std::span<const SampledFrame> AgentFrames::of(const agent::FileEvent& event) {
  frames_.clear();
  for (const agent::FileFrame& frame : event.stack | std::views::reverse) {
    if (frame.type == agent::FrameType::Compiled) {
      add_compiled(frame, event.kind == agent::Record::Sample && &frame == &event.stack.back());
    } else if (frame.type == agent::FrameType::Interpreted) {
      add_method(frame.number, static_cast<Bci>(frame.position) - 1, FrameKind::Interpreted);
    } else if (event.kind == agent::Record::Sample) {
      std::string_view& label = labels_[frame.number];
      if (label.empty()) label = recording_.strings.intern(readable_label(file_.labels[frame.number].name));
      frames_.push_back({.label = label, .kind = FrameKind::Native});
    }
  }
  return frames_;
}

void AgentFrames::add_compiled(const agent::FileFrame& frame, bool is_interrupted) {
  const CompilationId compilation = jvm::find_compilation(recording_, run_, frame.compile_id);
  const auto code = file_.code.find(frame.compile_id);
  // A return address lies just behind its call.
  const agent::Scope* scope =
      code == file_.code.end() ? nullptr : code->second.scope_at(frame.position - (is_interrupted ? 0 : 1));
  for (; scope != nullptr && scope->caller != agent::Scope::kOutermost; scope = &code->second.scopes[scope->caller])
    add_method(scope->method, scope->bci, FrameKind::Inlined);
  add_method(frame.number, scope != nullptr ? scope->bci : kNoBci, FrameKind::Compiled, compilation);
}

void AgentFrames::add_method(std::uint32_t number, Bci bci, FrameKind kind, CompilationId code) {
  if (number == 0) return;
  if (file_.methods[number].bytecode_size == 0) kind = FrameKind::Native;
  frames_.push_back({.method = function_of(number), .bci = bci, .kind = kind, .code = code});
}

FunctionId AgentFrames::function_of(std::uint32_t method) {
  if (method != 0 && !methods_[method]) methods_[method] = function_for(file_.methods[method]);
  return methods_[method];
}

FunctionId AgentFrames::function_for(const agent::FileMethod& method) {
  std::string holder = jvm::from_modified_utf8(method.holder);
  const std::string name = jvm::from_modified_utf8(method.name);
  // JDK 11's log adds the address to the name of a hidden class. Later JDKs have it in the name itself.
  const std::string with_address = fmt::format("{}/{:#018x}", holder, method.class_address);
  if (!jvm::overloads(recording_, with_address + "::" + name).empty()) holder = with_address;
  return jvm::method(recording_, {holder, name, jvm::from_modified_utf8(method.descriptor), method.bytecode_size});
}

}  // namespace jitlens::hotspot
