#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/model/ids.h"

// What compiled code records about the Java frames that it stands for. A value is spelled as C2 prints it, whatever
// a mail did to it: "_", "RBP", "rsp + #8", "#7", "#ScObj0".
namespace jitlens {

using CodeScopeId = Id<struct CodeScope>;

struct HeldMonitor {
  std::string_view box;  ///< Where the lock's record is.
  std::string_view object;
  bool eliminated = false;
};

struct ObjectField {
  std::string_view name;  ///< Empty for an element of an array.
  std::string_view value;
};

/// An object that escape analysis replaced by its fields.
struct RemovedObject {
  std::uint32_t number = 0;  ///< The N of "#ScObjN", which holds within one frame.
  std::string_view type;
  std::vector<ObjectField> fields;
};

struct ScopeFrame {
  std::string_view method;  ///< "java.util.HashMap::get"
  Bci bci = kNoBci;
  std::uint32_t line = 0;  ///< 0 if not logged.
  /// By slot. Empty text stands for a slot that the listing leaves out.
  std::vector<std::string_view> locals;
  std::vector<std::string_view> stack;
  std::vector<HeldMonitor> monitors;
  std::vector<RemovedObject> objects;
};

struct CodeScope {
  std::vector<ScopeFrame> frames;  ///< Innermost first.
  std::string_view bytecode;       ///< "invokestatic opaque", where it is logged.
  /// What is between its braces. Only calls and safepoints have one.
  std::optional<std::string_view> oop_map;
  std::uint32_t vm_objects = 0;  ///< How often an old debug build printed "AllocatedObj" in place of the oop map.
  std::string_view vm_object_address;
  bool has_values = false;  ///< Whether the frames list their slots.
  /// A hex dump places a scope only to within four bytes, and here more than one instruction ends in them.
  bool approximate = false;

  bool is_safepoint() const { return oop_map || has_values; }
};

}  // namespace jitlens
