#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/hash.h"
#include "core/io/contents.h"
#include "core/model/position.h"
#include "core/model/source_names.h"
#include "core/v8/model/feedback.h"

// What a Recording holds of V8 beyond the shared tables. A map is V8's word for an object's shape: its properties,
// their order and their kinds. Adding a property leads from one map to the next, so maps form trees of transitions.
namespace jitlens {

enum class Representation : std::uint8_t { None, Smi, Double, HeapObject, Tagged, Accessor, Constant, Unknown };

/// "smi", "heap_object", "accessor"
std::string_view key_of(Representation representation);

struct Property {
  std::string name;  ///< A symbol is "Symbol(description)".
  Representation representation = Representation::None;
  bool in_object = false;
  /// Bytes into the object if `in_object`, else the index in its backing store. None unless it is a field.
  std::optional<std::uint32_t> slot;
  bool writable = true;
};

/// A map's text in the log, taken apart. Changes that V8 makes in place are not logged, so this is "as last logged".
struct MapDetails {
  std::string type;           ///< "JS_OBJECT_TYPE"
  std::string elements_kind;  ///< "PACKED_SMI_ELEMENTS"
  std::string constructor;
  bool dictionary = false;
  bool extensible = true;
  std::uint32_t instance_size = 0;
  std::uint32_t in_object_slots = 0;
  /// Addresses when it was logged. Objects move, so equal means the same, and unequal proves nothing.
  std::uint64_t constructor_code = 0;
  std::uint64_t prototype = 0;
  std::uint64_t prototype_map = 0;
  std::vector<Property> properties;
};

enum class MapEvent : std::uint8_t { Unknown, InitialMap, Transition, ReplaceDescriptors, Normalize, SlowToFast };

/// When, where and from what a map was first made.
struct MapEntry {
  RunId run;
  ShapeId parent;  ///< Always a smaller id, so chains end.
  Time created = kNoTime;
  Position position;        ///< As logged.
  std::string_view name;    ///< The property that a transition adds, or the constructor of an initial map.
  std::string_view reason;  ///< V8's own word, such as "DeletingProperty".
  std::uint64_t text_offset = 0;
  std::uint32_t text_length = 0;  ///< 0 if the log has no text for it.
  MapEvent event = MapEvent::Unknown;
  bool hashed_names = false;     ///< Properties are looked up in a hash table.
  bool hashed_elements = false;  ///< Elements are.
  bool deprecated = false;
  /// It has no text, but is its parent with the property `name` added.
  bool follows_from_parent = false;

  bool is_described() const { return text_length > 0 || follows_from_parent; }
};

/// Objects of shape `from` became dictionaries of shape `to`, which objects of other origins can share.
struct Normalisation {
  ShapeId from;
  ShapeId to;
  FunctionId function;
  Position position;
  std::string_view reason;
  std::uint32_t count = 0;
};

/// A map was retired, because a field had to hold another kind of value.
struct Deprecation {
  ShapeId shape;
  ShapeId next_shape;  ///< The id that the next map to be made got.
  Position position;
  Time time = kNoTime;
};

/// V8's maps, under the ids of Recording::shapes. Their texts are three quarters of a log and few are ever looked at,
/// so they stay in the file until they are asked for.
class MapTable {
 public:
  struct RunText {
    io::Contents log;
    std::uint32_t word_bytes = 8;
    HashMap<std::uint64_t, FunctionId> function_by_code;  ///< For MapDetails::constructor_code.
  };
  using Parser = MapDetails (*)(std::string_view escaped_text, std::uint32_t word_bytes);

  explicit MapTable(Parser parser) : parser_(parser) {}
  /// Gives a Recording an empty table. The names of its properties can then be data, which must stay out of reports.
  static void add_to(Recording& recording, Parser parser);

  /// Thread-safe. The error says why there are none: not logged, or the log has been rewritten.
  Result<std::shared_ptr<const MapDetails>> details(ShapeId shape) const;
  /// From the root of its transition tree to `shape`.
  std::vector<ShapeId> lineage(ShapeId shape) const;

  IdVector<ShapeId, MapEntry> entries;
  IdVector<RunId, RunText> runs;
  std::vector<Normalisation> normalisations;
  std::vector<Deprecation> deprecations;
  /// For a compiler's helper, and for each function inside one: that helper.
  HashMap<FunctionId, FunctionId> helpers;
  Feedback feedback;

 private:
  Result<std::shared_ptr<const MapDetails>> details_from_ancestor(ShapeId shape) const;

  Parser parser_;
  mutable std::mutex cache_mutex_;
  mutable HashMap<ShapeId, std::shared_ptr<const MapDetails>> cache_;
  mutable std::size_t cached_properties_ = 0;
};

}  // namespace jitlens
