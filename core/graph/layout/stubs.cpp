#include "core/graph/layout/stubs.h"

#include <algorithm>

namespace jitlens::graph {
namespace {

constexpr std::size_t kStubsInRow = 5;
constexpr float kStubHeight = 11;
constexpr float kStubGap = 2;
constexpr float kMoreWidth = 26;

// Returns the row's height.
float add_stub_row(const Sketch& sketch, std::uint32_t box, const std::vector<std::uint32_t>& edges, float top,
                   Layout& layout) {
  if (edges.empty()) return 0;
  float x = kStubGap;
  for (std::size_t index = 0; index < std::min(edges.size(), kStubsInRow); ++index) {
    const SketchEdge& edge = sketch.edges[edges[index]];
    const bool for_the_rest = index + 1 == kStubsInRow && edges.size() > kStubsInRow;
    const float width = for_the_rest ? kMoreWidth : sketch.boxes[edge.to == box ? edge.from : edge.to].stub_width;
    layout.stubs.push_back({.frame = {x, top, width, kStubHeight},
                            .box = box,
                            .edge = edges[index],
                            .more = for_the_rest ? static_cast<std::uint32_t>(edges.size() - index) : 0});
    x += width + kStubGap;
  }
  layout.boxes[box].frame.width = std::max(layout.boxes[box].frame.width, x);
  return kStubHeight;
}

}  // namespace

void size_boxes(const Sketch& sketch, const Plan& plan, Layout& layout) {
  std::vector<bool> routed(sketch.edges.size());
  for (const Link& link : plan.crossings) routed[link.edge] = true;
  for (const Chunk& chunk : plan.chunks) {
    for (const Link& link : chunk.links) routed[link.edge] = true;
  }
  std::vector<std::vector<std::uint32_t>> above(sketch.boxes.size());
  std::vector<std::vector<std::uint32_t>> below(sketch.boxes.size());
  for (std::uint32_t index = 0; index < sketch.edges.size(); ++index) {
    const auto& [from, to, role] = sketch.edges[index];
    if (routed[index] || from == to) continue;
    if (sketch.boxes[from].role.hidden || sketch.boxes[to].role.hidden) continue;
    above[to].push_back(index);
    if (role.spine) below[from].push_back(index);
  }
  layout.boxes.resize(sketch.boxes.size());
  for (std::uint32_t box = 0; box < sketch.boxes.size(); ++box) {
    if (plan.chunk_of[box] == kNoBox) continue;
    PlacedBox& placed = layout.boxes[box];
    placed.frame.width = sketch.boxes[box].size.width;
    placed.text_offset = add_stub_row(sketch, box, above[box], kStubGap, layout);
    placed.frame.height = placed.text_offset + sketch.boxes[box].size.height;
    placed.frame.height += add_stub_row(sketch, box, below[box], placed.frame.height - kStubGap, layout);
  }
}

}  // namespace jitlens::graph
