#include "core/v8/model/map_table.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/model/recording.h"

namespace jitlens {

std::string_view key_of(Representation representation) {
  static constexpr std::array kKeys{"none",   "smi",      "double",   "heap_object",
                                    "tagged", "accessor", "constant", "unknown"};
  return kKeys[static_cast<std::size_t>(representation)];
}

void MapTable::add_to(Recording& recording, Parser parser) {
  recording.maps = std::make_shared<MapTable>(parser);
  recording.source_names = std::make_shared<SourceNames>();
}

Result<std::shared_ptr<const MapDetails>> MapTable::details(ShapeId shape) const {
  // A larger cache costs more in fresh memory than it saves.
  constexpr std::size_t kPropertiesCached = 50'000;
  const MapEntry& entry = entries[shape];
  if (!entry.is_described())
    return fail("The log does not describe this shape. `jitlens record --full` describes all.");
  if (entry.text_length == 0) return details_from_ancestor(shape);
  {
    const std::scoped_lock lock(cache_mutex_);
    if (const auto cached = cache_.find(shape); cached != cache_.end()) return cached->second;
  }
  const RunText& run = runs[entry.run];
  const Result<std::string> text = run.log.read(entry.text_offset, entry.text_length);
  if (!text) return fail(text.error());
  auto parsed = std::make_shared<const MapDetails>(parser_(*text, run.word_bytes));

  const std::scoped_lock lock(cache_mutex_);
  if (cached_properties_ > kPropertiesCached) {
    cache_.clear();
    cached_properties_ = 0;
  }
  cached_properties_ += parsed->properties.size() + 4;
  cache_.emplace(shape, parsed);
  return parsed;
}

Result<std::shared_ptr<const MapDetails>> MapTable::details_from_ancestor(ShapeId shape) const {
  std::vector<std::string_view> added;
  for (; entries[shape].text_length == 0; shape = entries[shape].parent) added.push_back(entries[shape].name);
  return details(shape).map([&](const std::shared_ptr<const MapDetails>& ancestor) {
    MapDetails map = *ancestor;
    for (const std::string_view name : added | std::views::reverse)
      map.properties.push_back({.name = std::string(name), .representation = Representation::Unknown});
    return std::make_shared<const MapDetails>(std::move(map));
  });
}

std::vector<ShapeId> MapTable::lineage(ShapeId shape) const {
  std::vector<ShapeId> chain;
  for (; shape; shape = entries[shape].parent) chain.push_back(shape);
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace jitlens
