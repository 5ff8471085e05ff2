#include "core/present/v8/shape_comparison.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/present/card_parts.h"
#include "core/present/names.h"

namespace jitlens::present {
namespace {

using analysis::ShapeFacts;

// For each shape and property: whether some other shape lacks it, has it in another order, or stores it differently.
std::vector<std::vector<bool>> differing_properties(std::span<const ShapeFacts> shapes) {
  struct Seen {
    std::size_t shapes = 0;
    std::optional<std::size_t> rank;
    Representation representation = Representation::None;
    bool varies = false;
  };
  const auto properties_of = [](const ShapeFacts& facts) {
    return analysis::has_braces(facts) ? std::span(facts.details->properties) : std::span<const Property>();
  };
  const auto compared = static_cast<std::size_t>(std::ranges::count_if(shapes, analysis::has_braces));
  HashMap<std::string_view, Seen> seen;
  for (const ShapeFacts& facts : shapes) {
    for (const Property& property : properties_of(facts)) ++seen[property.name].shapes;
  }
  for (const ShapeFacts& facts : shapes) {
    std::size_t rank = 0;
    for (const Property& property : properties_of(facts)) {
      Seen& entry = seen[property.name];
      if (entry.shapes < compared) continue;
      const bool one_is_double =
          (entry.representation == Representation::Double) != (property.representation == Representation::Double);
      entry.varies = entry.varies || (entry.rank && (*entry.rank != rank || one_is_double));
      entry.rank = rank++;
      entry.representation = property.representation;
    }
  }
  std::vector<std::vector<bool>> differing;
  for (const ShapeFacts& facts : shapes) {
    std::vector<bool>& marks = differing.emplace_back();
    for (const Property& property : properties_of(facts))
      marks.push_back(seen[property.name].shapes < compared || seen[property.name].varies);
  }
  return differing;
}

// Unrelated objects can share a dictionary shape, and the place that made it first then says nothing about these.
Position telling_origin(const Recording& recording, ShapeId shape) {
  const Position first = recording.maps->entries[shape].position;
  const bool shared = std::ranges::any_of(recording.maps->normalisations, [&](const Normalisation& event) {
    return event.to == shape && event.position != first;
  });
  return shared ? Position() : recording.locate(first).shown();
}

Span property_span(std::string_view name, bool differs, Place link = {}) {
  return {.text = shortened(name, 40),
          .tone = differs ? Tone::Warning : Tone::Neutral,
          .code = true,
          .strong = differs,
          .link = link};
}

Text marked_label(const ShapeFacts& facts, const std::vector<bool>& differs) {
  constexpr std::size_t kAllShown = 6;
  constexpr std::size_t kFirstShown = 2;
  constexpr std::size_t kDifferencesShown = 4;
  const bool any_differs = std::ranges::count(differs, true) > 0;
  if (!analysis::has_braces(facts) || !any_differs) return {code(analysis::shape_label(facts), facts.shape)};
  Text text{code(analysis::label_prefix(facts) + "{", facts.shape)};
  std::size_t differences = 0;
  bool skipping = false;
  for (std::size_t index = 0; index < differs.size(); ++index) {
    const bool shown =
        differs.size() <= kAllShown || index < kFirstShown || (differs[index] && differences++ < kDifferencesShown);
    if (index > 0 && (shown || !skipping)) text.push_back(code(shown ? ", " : ", …", facts.shape));
    if (shown) text.push_back(property_span(facts.details->properties[index].name, differs[index], facts.shape));
    skipping = !shown;
  }
  text.push_back(code("}", facts.shape));
  return text;
}

}  // namespace

Section shape_rows(const Recording& recording, std::span<const ShapeFacts> shapes) {
  Section section{.title = shapes.size() == 1 ? "Shape" : "Shapes"};
  const std::vector<std::vector<bool>> differing = differing_properties(shapes);
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    Text label = marked_label(shapes[index], differing[index]);
    if (recording.maps->entries[shapes[index].shape].deprecated) label.push_back(muted(" retired"));
    section.rows.push_back(
        {std::move(label), {position_link(recording, telling_origin(recording, shapes[index].shape))}});
  }
  return section;
}

Section shapes_side_by_side(const Recording& recording, std::span<const ShapeFacts> shapes) {
  constexpr std::size_t kColumns = 3;
  constexpr std::size_t kRows = 12;
  shapes = shapes.first(std::min(shapes.size(), kColumns));
  Section section{.title = "Side by side", .in_hover = false};
  if (shapes.size() < 2 || !std::ranges::all_of(shapes, analysis::has_braces)) return section;
  const std::vector<std::vector<bool>> differing = differing_properties(shapes);
  std::size_t slots = 0;
  std::size_t first_difference = SIZE_MAX;
  for (const std::vector<bool>& marks : differing) {
    slots = std::max(slots, marks.size());
    if (const auto mark = std::ranges::find(marks, true); mark != marks.end())
      first_difference = std::min(first_difference, static_cast<std::size_t>(mark - marks.begin()));
  }
  if (first_difference == SIZE_MAX) return section;

  std::vector<Text>& heads = section.rows.emplace_back(1);
  for (const ShapeFacts& facts : shapes) {
    const std::string made =
        short_position(recording, recording.locate(recording.maps->entries[facts.shape].position).shown());
    heads.push_back({link(made.empty() ? "shape" : made, facts.shape)});
  }
  const std::size_t first = slots <= kRows ? 0 : first_difference - std::min<std::size_t>(first_difference, 1);
  for (std::size_t slot = first; slot < std::min(slots, first + kRows); ++slot) {
    std::vector<Text>& row = section.rows.emplace_back(1, Text{muted(std::to_string(slot + 1))});
    for (std::size_t column = 0; column < shapes.size(); ++column) {
      const std::vector<Property>& properties = shapes[column].details->properties;
      row.push_back(
          {slot < properties.size() ? property_span(properties[slot].name, differing[column][slot]) : muted("–")});
    }
  }
  if (slots > kRows) section.footnote = {muted(fmt::format("From the first difference on, of {} properties.", slots))};
  return section;
}

}  // namespace jitlens::present
