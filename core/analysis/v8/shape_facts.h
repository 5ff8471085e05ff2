#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/model/map_table.h"
#include "core/model/recording.h"

// What there is to know about one V8 shape, from its text and its place in the transition tree.
namespace jitlens::analysis {

struct ShapeFacts {
  ShapeId shape;
  std::shared_ptr<const MapDetails> details;  ///< Null if the log does not give them; then the rest is empty.
  /// The map from which only added properties lead to this one. Shapes with one root have one prototype.
  ShapeId root;
  std::string class_name;
};

ShapeId root_of(const MapTable& maps, ShapeId shape);
ShapeFacts facts_of(const Recording& recording, ShapeId shape);

bool is_array(const MapDetails& map);
bool is_string(const MapDetails& map);
/// "small integers", "any values with holes", "Float64"
std::string elements_in_words(std::string_view elements_kind);
/// "small integer", "double"
std::string_view in_words(Representation representation);

/// What stands before the braces: "Point ", nothing for a plain object. All of the label for a shape without braces.
std::string label_prefix(const ShapeFacts& facts);
/// Whether the label lists properties: not for a string, a plain array or a dictionary.
bool has_braces(const ShapeFacts& facts);
/// "{value, prop_0}", "Point {x, y}", "Array of doubles", "Account (dictionary)". Long ones are cut in the middle.
std::string shape_label(const ShapeFacts& facts);

/// The text from a position to the end of its line, or a good part of that.
std::string_view source_from(const Recording& recording, Position position);
/// Where the first object of this shape was given the property. None if the log does not tell.
Position where_added(const Recording& recording, ShapeId shape, std::string_view property);
/// The function that made objects of this shape, if it is one of the program's.
FunctionId constructor_of(const Recording& recording, const ShapeFacts& facts);

/// The shapes that a site's cache saw in the run in which it saw most. Each run has maps of its own for the same
/// objects.
std::vector<SeenShape> shapes_of_one_run(const Recording& recording, const Site& site);

}  // namespace jitlens::analysis
