#pragma once

#include <simdjson.h>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/io/contents.h"
#include "core/model/graph_index.h"

// Reading JSON in which any member may be missing or of another type.
namespace jitlens::v8 {

using Json = simdjson::simdjson_result<simdjson::dom::element>;

/// Valid until `parser` parses again.
inline Result<Json> parse_piece(simdjson::dom::parser& parser, const io::Contents& piece) {
  if (const Result<> fits = check_graph_size(piece.size(), 0); !fits) return fail(fits.error());
  const Result<std::string> text = piece.read_all();
  if (!text) return fail(text.error());
  const Json json = parser.parse(*text);
  if (json.error() != simdjson::SUCCESS) return fail("Its JSON is damaged: {}", simdjson::error_message(json.error()));
  return json;
}

inline std::string_view json_text(const Json& json) {
  std::string_view text;
  return json.get(text) == simdjson::SUCCESS ? text : std::string_view();
}

/// None unless it is a number that a node or a block can have.
inline std::optional<std::uint32_t> json_number(const Json& json) {
  std::uint64_t number = 0;
  if (json.get(number) != simdjson::SUCCESS || number >= kOldNode) return std::nullopt;
  return static_cast<std::uint32_t>(number);
}

/// The elements of an array, or the values of an object.
inline std::vector<Json> json_items(const Json& json) {
  std::vector<Json> items;
  if (simdjson::dom::array array; json.get(array) == simdjson::SUCCESS) {
    for (simdjson::dom::element item : array) items.emplace_back(simdjson::dom::element(item));
  } else if (simdjson::dom::object object; json.get(object) == simdjson::SUCCESS) {
    for (const auto member : object) items.emplace_back(simdjson::dom::element(member.value));
  }
  return items;
}

}  // namespace jitlens::v8
