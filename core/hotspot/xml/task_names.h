#pragma once

#include <string>
#include <vector>

#include "core/hotspot/xml/elements.h"
#include "core/model/recording.h"

namespace jitlens::hotspot {

/// The types and methods that a task defines by number.
class TaskNames {
 public:
  struct Method {
    FunctionId function;  ///< None for a number that was never defined.
    std::uint32_t calls = 0;
    std::uint32_t c2_compile_id = 0;  ///< Of its own code at that time; 0 for none.
  };

  explicit TaskNames(Recording& recording) : recording_(recording) {}

  /// Numbers hold inside one task.
  void begin_task() { ++task_; }
  /// From a `type` or `klass` element.
  void define_type(const Element& element);
  void define_method(const Element& element);

  Method method(std::uint64_t id) const;
  ShapeId receiver(std::uint64_t id);
  std::string_view class_name(std::uint64_t id);

 private:
  using TypeId = Id<struct Type>;
  struct Type {
    std::string_view name;
    ShapeId shape;
  };
  struct Definition {
    std::uint32_t task = 0;
    TypeId type;
    Method method;
  };

  Definition* define(const Element& element);
  const Definition& definition(std::uint64_t id) const;
  FunctionId add_method(const Element& element, std::span<const TypeId> types);

  Recording& recording_;
  std::uint32_t task_ = 1;
  std::vector<Definition> definitions_;

  // Each task defines its classes and methods anew, so what was worked out for one is kept for all.
  StringPool keys_;
  IdVector<TypeId, Type> types_;
  HashMap<std::string_view, TypeId> type_by_name_;
  HashMap<std::string_view, FunctionId> method_by_key_;
  std::vector<TypeId> signature_;
  std::string key_;
};

}  // namespace jitlens::hotspot
