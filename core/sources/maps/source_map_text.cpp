#include "core/sources/maps/source_map_text.h"

#include <simdjson.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace jitlens::sources {
namespace {

constexpr std::array<std::int8_t, 256> kBase64Digits = [] {
  std::array<std::int8_t, 256> digits{};
  digits.fill(-1);
  std::int8_t value = 0;
  for (const char c : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")) {
    digits[static_cast<unsigned char>(c)] = value++;
  }
  return digits;
}();

// Where the generated code of an index map's section starts, from 0.
struct SectionStart {
  std::int64_t line = 0;
  std::int64_t column = 0;
};

// Each base 64 digit has five bits and a "more follows" bit; the lowest bit of the whole is the sign.
std::optional<std::int64_t> take_vlq(std::string_view& text) {
  std::int64_t bits = 0;
  for (int shift = 0; shift < 35 && !text.empty(); shift += 5) {
    const std::int64_t digit{kBase64Digits[static_cast<unsigned char>(text.front())]};
    if (digit < 0) break;
    text.remove_prefix(1);
    bits |= (digit & 31) << shift;
    if (digit < 32) return (bits & 1) != 0 ? -(bits >> 1) : bits >> 1;
  }
  return std::nullopt;
}

[[gnu::flatten]] Result<> add_segments(std::string_view mappings, SectionStart start, std::size_t first_source,
                                       std::size_t first_name, ParsedSourceMap& map) {
  std::int64_t line = start.line;
  // The generated column, the source, the original line and column, and the name: each a sum of deltas.
  std::array<std::int64_t, 5> fields{start.column};
  if (map.segments.empty()) map.segments.reserve(mappings.size() / 5);
  while (!mappings.empty()) {
    if (take_prefix(mappings, ",")) continue;
    if (take_prefix(mappings, ";")) {
      ++line;
      fields[0] = 0;
      continue;
    }
    std::size_t count = 0;
    for (; !mappings.empty() && mappings.front() != ',' && mappings.front() != ';'; ++count) {
      const std::optional<std::int64_t> delta = take_vlq(mappings);
      if (!delta || count == fields.size()) return fail("its mappings are damaged");
      fields[count] += *delta;
    }
    SourceMap::Segment segment{.line = static_cast<std::uint32_t>(line + 1),
                               .column = static_cast<std::uint32_t>(fields[0] + 1)};
    const std::size_t source = first_source + static_cast<std::size_t>(fields[1]);
    if (count >= 4 && fields[1] >= 0 && source < map.sources.size() && fields[2] >= 0 && fields[3] >= 0) {
      segment.original = {.script = ScriptId(source),
                          .line = static_cast<std::uint32_t>(fields[2] + 1),
                          .column = static_cast<std::uint32_t>(fields[3] + 1)};
    }
    if (count == 5) segment.name = static_cast<std::int32_t>(first_name + static_cast<std::size_t>(fields[4]));
    map.segments.push_back(segment);
  }
  return {};
}

template <typename Value>
Value value_or(simdjson::simdjson_result<simdjson::dom::element> element, Value fallback) {
  Value value{};
  return element.get(value) == simdjson::SUCCESS ? value : fallback;
}

std::vector<std::optional<std::string_view>> strings_of(simdjson::dom::element json, std::string_view key) {
  std::vector<std::optional<std::string_view>> strings;
  simdjson::dom::array array;
  if (json[key].get(array) != simdjson::SUCCESS) return strings;
  for (const simdjson::dom::element element : array) {
    std::string_view text;
    strings.push_back(element.get(text) == simdjson::SUCCESS ? std::optional(text) : std::nullopt);
  }
  return strings;
}

// simdjson bounds the nesting, and so this recursion.
Result<> add_map(simdjson::dom::element json, SectionStart start, ParsedSourceMap& map) {
  if (simdjson::dom::array sections; json["sections"].get(sections) == simdjson::SUCCESS) {
    for (const simdjson::dom::element section : sections) {
      const auto offset = [&](std::string_view key) {
        return std::clamp<std::int64_t>(value_or<std::int64_t>(section["offset"][key], 0), 0, INT32_MAX);
      };
      const SectionStart inner{.line = start.line + offset("line"),
                               .column = offset("column") + (offset("line") == 0 ? start.column : 0)};
      simdjson::dom::element part;
      if (section["map"].get(part) != simdjson::SUCCESS) return fail("a section has no map");
      // So that the last segment of the section before does not reach into this one.
      map.segments.push_back(
          {.line = static_cast<std::uint32_t>(inner.line + 1), .column = static_cast<std::uint32_t>(inner.column + 1)});
      if (Result<> added = add_map(part, inner, map); !added) return added;
    }
    return {};
  }
  std::string_view mappings;
  if (json["mappings"].get(mappings) != simdjson::SUCCESS) return fail("it has no mappings");
  std::string root(value_or<std::string_view>(json["sourceRoot"], ""));
  if (!root.empty() && !root.ends_with('/')) root += '/';

  const std::size_t first_source = map.sources.size();
  const std::size_t first_name = map.names.size();
  const auto contents = strings_of(json, "sourcesContent");
  for (const std::optional<std::string_view>& url : strings_of(json, "sources")) {
    const std::size_t index = map.sources.size() - first_source;
    const bool absolute = url && (url->starts_with('/') || contains(*url, "://"));
    ParsedSourceMap::Source& source = map.sources.emplace_back();
    source.url = (absolute ? "" : root) + std::string(url.value_or("(unnamed)"));
    if (index < contents.size()) source.content = contents[index];
  }
  for (const std::optional<std::string_view>& name : strings_of(json, "names"))
    map.names.emplace_back(name.value_or(""));
  return add_segments(mappings, start, first_source, first_name, map);
}

}  // namespace

Result<ParsedSourceMap> parse_source_map(std::string json) {
  // Servers put this line in front so that the map cannot be run as a script.
  if (json.starts_with(")]}")) json.erase(0, json.find('\n'));
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  json.reserve(json.size() + simdjson::SIMDJSON_PADDING);
  if (parser.parse(json).get(root) != simdjson::SUCCESS) return fail("it is not valid JSON");
  std::string().swap(json);
  ParsedSourceMap map;
  return add_map(root, {}, map).map([&] { return std::move(map); });
}

std::string_view source_map_url(std::string_view script) {
  // Only comments, and the brackets that close a module loader's wrapper, may follow it.
  while (!script.empty()) {
    const std::string_view whole_line = after_last(script, '\n');
    script.remove_suffix(std::min(whole_line.size() + 1, script.size()));
    const std::string_view line = trim(whole_line);
    constexpr std::string_view kMarker = " sourceMappingURL=";
    if (const std::size_t marker = line.rfind(kMarker); marker != std::string_view::npos) {
      const std::string_view opener = line.substr(marker < 3 ? 0 : marker - 3, 3);
      std::string_view url = line.substr(marker + kMarker.size());
      const bool is_comment = opener == "//#" || opener == "//@" || (opener == "/*#" && take_suffix(url, "*/"));
      if (is_comment && std::ranges::none_of(url, [](char c) { return c == '"' || c == '\'' || c == '`'; }))
        return trim(url);
    }
    if (!line.starts_with("//") && line.find_first_not_of("})];, ") != std::string_view::npos) break;
  }
  return {};
}

std::string data_url_contents(std::string_view url) {
  if (!take_until(url, ',').ends_with(";base64")) return percent_decoded(url);
  std::string bytes;
  std::uint32_t bits = 0;
  std::uint32_t bit_count = 0;
  for (const char c : url) {
    const std::int8_t digit = kBase64Digits[static_cast<unsigned char>(c)];
    if (digit < 0) continue;
    bits = bits << 6U | static_cast<std::uint8_t>(digit);
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
  }
  return bytes;
}

}  // namespace jitlens::sources
