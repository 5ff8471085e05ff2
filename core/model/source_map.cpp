#include "core/model/source_map.h"

#include <algorithm>
#include <utility>

namespace jitlens {
namespace {

std::pair<std::uint32_t, std::uint32_t> generated_point(const SourceMap::Segment& segment) {
  return {segment.line, segment.column};
}

}  // namespace

SourceMap::SourceMap(ScriptId generated, std::vector<Segment> segments, std::vector<std::string_view> names)
    : generated_(generated), segments_(std::move(segments)), names_(std::move(names)) {
  if (!std::ranges::is_sorted(segments_, {}, generated_point)) std::ranges::stable_sort(segments_, {}, generated_point);
}

const SourceMap::Segment* SourceMap::segment_at(Position generated) const {
  const auto after =
      std::ranges::upper_bound(segments_, std::pair(generated.line, generated.column), {}, generated_point);
  return after != segments_.begin() && (after - 1)->line == generated.line ? &*(after - 1) : nullptr;
}

Position SourceMap::original_of(Position generated) const {
  const Segment* const segment = segment_at(generated);
  return segment != nullptr ? segment->original : Position{};
}

std::string_view SourceMap::name_at(Position generated) const {
  const Segment* const segment = segment_at(generated);
  if (segment == nullptr || segment->column != generated.column) return {};
  const auto name = static_cast<std::size_t>(segment->name);
  return name < names_.size() ? names_[name] : std::string_view();
}

Position SourceMap::generated_of(Position original) const {
  const Segment* nearest = nullptr;
  for (const Segment& segment : segments_) {
    if (segment.original.script != original.script || segment.original < original) continue;
    if (nearest == nullptr || segment.original < nearest->original) nearest = &segment;
  }
  if (nearest == nullptr) return {};
  return {.script = generated_, .line = nearest->line, .column = nearest->column};
}

}  // namespace jitlens
