#pragma once

#include <cstdint>
#include <vector>

// All that a layout depends on. It is plain data, so that it can go to another process.
namespace jitlens::graph {

inline constexpr std::uint32_t kNoBox = UINT32_MAX;

struct Point {
  float x = 0;
  float y = 0;
};

struct Size {
  float width = 0;
  float height = 0;
};

struct BoxRole {
  bool spine = true;              ///< Part of the flow that runs downwards. Other boxes go with their earliest user.
  bool hidden = false;            ///< Gets no box, but still decides the order of the others.
  bool minor = false;             ///< In a large picture it is only a stub on its users.
  bool spare = false;             ///< Fills what would be padding.
  std::uint32_t anchor = kNoBox;  ///< The box that it stays right below.

  bool anchored() const { return anchor != kNoBox; }
};

struct EdgeRole {
  bool spine = true;           ///< Drawn bold, kept straight, and routed wherever that is affordable.
  bool back = false;           ///< Known to close a cycle. The layout finds the others.
  bool aside = false;          ///< Never routed, because it would cross the whole picture: it becomes a stub.
  bool tight = false;          ///< Kept short, though it is not the spine's.
  std::uint32_t via = kNoBox;  ///< The spine box at which its source is needed, where that is not the target's.
};

struct SketchBox {
  Size size;
  float stub_width = 0;
  BoxRole role;
};

struct SketchEdge {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  EdgeRole role;
};

struct Sketch {
  std::vector<SketchBox> boxes;
  std::vector<SketchEdge> edges;
  bool compact = false;  ///< Cut long edges even in a small picture.
};

}  // namespace jitlens::graph
