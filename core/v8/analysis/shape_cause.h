#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/v8/analysis/shape_difference.h"

namespace jitlens::analysis {

/// What makes one site slow, and where that comes from.
struct ShapeCause {
  CauseKind kind = CauseKind::DifferentConstruction;
  std::vector<ShapeFacts> shapes;       ///< Those that show it, a most telling pair first.
  std::vector<std::string> properties;  ///< The names concerned. They can be data of the run.
  std::size_t more_properties = 0;      ///< How many more the log has.
  std::string_view reason;              ///< For a dictionary: V8's word for why it became one.
  bool has_new_prototype = false;       ///< That place is the first to add a property after the prototype was changed.
  bool new_shape_each_time = false;     ///< One place gives equal objects ever new shapes.
  bool parsed = false;                  ///< The objects are read from JSON or the like, so no line writes them out.
  bool is_generic = false;              ///< The site serves more kinds of object than anybody could make alike.
  /// What the source calls the site's object, the class whose fields are at fault, or the object that is spread.
  std::string_view object;
  std::vector<Origin> origins;
  std::optional<CauseKind> second_kind;  ///< Another cause that accounts for a good part of the shapes.
};

/// Of a Dictionary cause: whether only elements are hashed, and no object's names.
inline bool is_sparse(const ShapeCause& cause) {
  return std::ranges::none_of(cause.shapes, [](const ShapeFacts& facts) { return facts.details->dictionary; });
}

/// Compares each of the site's shapes with the one most like it, and names the difference that most of them have.
/// None for a green site, and where the log does not describe enough of the shapes.
std::optional<ShapeCause> cause_at(const Recording& recording, const Site& site);

/// A shape that V8 replaced while objects of it still reached the site, or none. Each object that still has it is moved
/// to the new one by a call into the runtime, while the site stays monomorphic.
ShapeId retired_shape_at(const Recording& recording, const Site& site);
/// Which field made V8 replace the shape, and where. None if the log does not show the replacement.
std::optional<ShapeCause> migration_cause(const Recording& recording, ShapeId retired);

}  // namespace jitlens::analysis
