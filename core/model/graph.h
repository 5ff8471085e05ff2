#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/hash.h"
#include "core/base/string_pool.h"
#include "core/model/position.h"

// One phase of a compiler's graph: C2's ideal or machine nodes, TurboFan's nodes, or Turboshaft's operations.
namespace jitlens {

using NodeId = Id<struct GraphNode>;
using GraphBlockId = Id<struct GraphBlock>;

enum class Category : std::uint8_t { Control, Data, Memory, Mixed, Other };
inline constexpr std::size_t kCategoryCount = 5;
/// "control"
std::string_view category_name(Category category);

/// A set, with a bit for each Category.
using Categories = std::uint8_t;
inline constexpr Categories kAllCategories = 0x1F;
constexpr Categories only(Category category) {
  return static_cast<Categories>(1U << static_cast<unsigned>(category));
}

enum class NodeRole : std::uint8_t {
  Plain,
  Root,   ///< Every exit is an input of it.
  Merge,  ///< Of control flow.
  Loop,   ///< A merge that the compiler knows to head a loop.
  Phi,
  Projection,
  Constant,
};

struct NodeInput {
  static constexpr std::uint32_t kUnknownSlot = UINT32_MAX;

  NodeId node;
  std::uint32_t slot = 0;  ///< From 0. Null inputs leave gaps.
  Category category = Category::Data;
  bool precedence = false;  ///< Only orders the two nodes.
};

struct NodeProperty {
  std::string_view name;
  std::string_view value;
};

struct NodeFrame {
  std::string_view method;  ///< As the compiler prints it: "String::length".
  Bci bci = kNoBci;
  std::uint32_t line = 0;
  Position position;  ///< Where the input itself says which script that is.
};

/// Set in the number of a node from before matching that a machine graph still refers to. It is written "o123".
inline constexpr std::uint32_t kOldNode = 1U << 31U;
std::string node_number_text(std::uint32_t number);
std::optional<std::uint32_t> parse_node_number(std::string_view text);

struct GraphNode {
  std::uint32_t number = 0;                 ///< What people call it by; unique in its graph.
  std::uint64_t identity = 0;               ///< Follows it through the phases, as far as Graph::stage allows.
  std::optional<std::uint32_t> old_number;  ///< Of the node in the stage before that it was made from.
  std::string_view name;                    ///< Empty for a placeholder: a node that the input only refers to.
  std::string_view detail;                  ///< What the compiler prints after its edges.
  std::string_view type;
  std::string_view hint;  ///< A few characters that tell it from others of its name: a constant's value.
  Category category = Category::Other;
  Categories passes = 0;  ///< The filters that accept it, which overlap.
  NodeRole role = NodeRole::Plain;
  bool flow = false;  ///< Control flows through it.
  NodeId owner;       ///< The merge of a phi, or what a projection is of.
  GraphBlockId block;
  std::vector<NodeInput> inputs;  ///< In slot order.
  std::vector<NodeId> outputs;    ///< Once for each use; in the compiler's order if the input keeps it.
  std::vector<NodeProperty> properties;
  std::vector<NodeFrame> frames;  ///< Innermost first.

  bool is_placeholder() const { return name.empty(); }
  bool is_merge() const { return role == NodeRole::Merge || role == NodeRole::Loop; }
  /// Empty if it has none of that name.
  std::string_view property(std::string_view wanted) const;
  /// None for a null input.
  NodeId input_at(std::uint32_t slot) const;
};

struct GraphBlock {
  std::uint32_t number = 0;
  std::vector<NodeId> nodes;
  std::vector<GraphBlockId> successors;
  // As dump_bfs prints them: the number of its first node, that of its dominator's, and its depth among dominators.
  std::optional<std::uint32_t> head;
  std::optional<std::uint32_t> dominator_head;
  std::optional<std::uint32_t> depth;
};

struct Graph {
  IdVector<NodeId, GraphNode> nodes;
  IdVector<GraphBlockId, GraphBlock> blocks;  ///< Empty until the compiler has scheduled it.
  HashMap<std::uint32_t, NodeId> by_number;
  /// Changes where the compiler builds a new graph from the old one, as C2's matcher does.
  std::uint32_t stage = 0;
  bool identities_outlive_stage = false;
  /// The input tells neither the order of outputs nor which inputs are precedence edges.
  bool edges_are_approximate = false;
  std::shared_ptr<StringPool> strings = std::make_shared<StringPool>();

  NodeId find(std::uint32_t number) const;
  std::vector<NodeId> by_rising_number() const;
  /// Adds a placeholder if there is none of that number.
  NodeId find_or_add(std::uint32_t number);
  /// Whether control passes along this input of `user`, rather than `user` just being pinned below it.
  bool carries_flow(const GraphNode& user, const NodeInput& input) const {
    return user.flow && input.category == Category::Control && !input.precedence && nodes[input.node].flow;
  }
  /// Gives each node its outputs from the inputs of the others, by rising number.
  void derive_outputs();
};

}  // namespace jitlens
