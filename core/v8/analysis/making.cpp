#include "core/v8/analysis/making.h"

#include "core/base/text.h"
#include "core/v8/analysis/js_tokens.h"
#include "core/v8/analysis/shape_facts.h"

namespace jitlens::analysis {

bool computes_names(const Recording& recording, Position position) {
  constexpr std::size_t kBytesOfAnExpression = 400;
  if (recording.scripts[position.script].owner == Owner::Runtime) return false;
  JsTokens tokens;
  tokens.add_around(recording, position, kBytesOfAnExpression);
  const std::optional<std::size_t> found = tokens.index_at(recording, position);
  if (!found) return false;
  const std::size_t at = *found;
  // A store stands at its operator, or for `++o[key]` in its key.
  const std::size_t start = tokens.start_of_part(at);
  if (tokens.is_assignment(at) || is_one_of(tokens[at], {"++", "--"})) return true;
  if (tokens[start - 1] == "[" && is_one_of(tokens[tokens.start_of_part(start - 1)], {"++", "--"})) return true;
  if (tokens[at + 1] == "(" &&
      is_one_of(tokens[at], {"assign", "fromEntries", "groupBy", "defineProperty", "defineProperties", "set"}))
    return true;
  // In a literal, a class or a pattern, it stands somewhere in the member: `[key]: value` or `...other`.
  for (std::size_t part = start;; part = tokens.start_of_part(part - 1)) {
    const std::size_t key = is_one_of(tokens[part], {"get", "set", "async", "static"}) ? part + 1 : part;
    const bool computed = tokens[key] == "[" && is_one_of(tokens[tokens.partner(key) + 1], {":", "=", "("});
    if (computed || tokens[part] == "...") return true;
    if (!is_one_of(tokens[part - 1], {"(", "["})) return false;
  }
}

bool parses_data(const Recording& recording, Position position) {
  // Node's loaders make a program's objects only from JSON files, and a recording has no source of them.
  if (position && recording.text_at(position) == nullptr)
    return recording.scripts[position.script].name.starts_with("node:internal/modules/");
  std::string_view code = source_from(recording, position);
  const std::string_view callee = take_until(code, '(');
  return is_one_of(callee, {"parse", "JSONParse"}) || code.starts_with("JSON.parse)");
}

}  // namespace jitlens::analysis
