#include "core/present/graphs/dump.h"

#include <algorithm>
#include <array>

#include "core/base/wording.h"

namespace jitlens::present {
namespace {

// The slot after control, I/O, memory, frame pointer and return address.
constexpr std::uint32_t kFirstArgument = 5;
constexpr std::uint32_t kNullsShown = 1000;

// The VM's colours, in the order of Category.
constexpr std::array kCategoryTones{Tone::Bad, Tone::Info, Tone::Good, Tone::Deopt, Tone::Warning};

std::string inputs_text(const Graph& graph, const GraphNode& node) {
  const bool is_c2 = !node.inputs.empty() && node.inputs.front().category == Category::Control &&
                     node.input_at(kFirstArgument - 1) && node.property("opinfo").empty();
  const bool is_call =
      is_c2 && ((node.name.starts_with("Call") && graph.stage == 0) || node.name.starts_with("Allocate") ||
                node.name == "Lock" || node.name == "Unlock" || node.name == "ArrayCopy");
  const std::string_view opening = is_call                  ? "("
                                   : !is_c2                 ? ""
                                   : node.name == "Return"  ? "returns "
                                   : node.name == "Rethrow" ? "exception "
                                                            : "";
  std::string text;
  std::string precedence;
  std::uint32_t slot = 0;
  const auto add = [&](std::string_view word) {
    text += fmt::format("{}{} ", slot++ == kFirstArgument ? opening : "", word);
  };
  for (const NodeInput& input : node.inputs) {
    const std::string number = node_number_text(graph.nodes[input.node].number);
    if (input.precedence) {
      precedence += (precedence.empty() ? " |" : "") + number + " ";
      continue;
    }
    while (slot < input.slot && input.slot - slot < kNullsShown) add("_");
    add(number);
  }
  if (is_call) text += slot > kFirstArgument ? ")" : "()";
  return text + precedence;
}

std::string cell(std::optional<std::uint32_t> number, std::string_view prefix = {}) {
  return fmt::format("{:>6}", number ? fmt::format("{}{}", prefix, *number) : "_");
}

}  // namespace

std::string node_edges_and_detail(const Graph& graph, NodeId id) {
  const GraphNode& node = graph.nodes[id];
  if (node.is_placeholder()) return {};
  std::string text = fmt::format("=== {} [[ ", inputs_text(graph, node));
  for (const NodeId output : node.outputs) text += node_number_text(graph.nodes[output].number) + " ";
  text += fmt::format("]] {}", node.detail);
  for (const auto& [marker, property] : {std::pair{" !orig=", "debug_orig"}, {" !jvms: ", "jvms"}}) {
    if (const std::string_view value = node.property(property); !value.empty()) text.append(marker).append(value);
  }
  return text;
}

Text node_dump(const Graph& graph, NodeId id, bool colour) {
  const GraphNode& node = graph.nodes[id];
  const std::string number = fmt::format("{:>4}  ", node_number_text(node.number));
  if (node.is_placeholder()) return {plain(number), muted("(not listed in the input)")};
  return {{.text = number + std::string(node.name),
           .tone = colour ? kCategoryTones[static_cast<std::size_t>(node.category)] : Tone::Neutral},
          plain("  " + node_edges_and_detail(graph, id))};
}

graph::QueryOptions with_columns_at_hand(const Graph& graph, graph::QueryOptions options) {
  // Only the matcher says whether a node is shared, and it exists from just before matching.
  const auto has_met_matcher = [](const GraphNode& node) {
    return node.old_number || !node.property("is_shared").empty();
  };
  options.blocks = options.blocks && !graph.blocks.empty();
  options.old_nodes = options.old_nodes && std::ranges::any_of(graph.nodes, has_met_matcher);
  return options;
}

std::vector<Text> answer_dump(const Graph& graph, const graph::Answer& answer) {
  const graph::QueryOptions options = with_columns_at_hand(graph, answer.query.options);
  if (answer.rows.empty()) return {{plain("Could not find target in BFS.")}, {plain("No nodes to print.")}};
  std::vector<Text> lines;
  if (!options.dump_only) {
    lines.push_back(
        {plain(fmt::format("dist{}{}{} dump", options.all_paths ? " apd" : "",
                           options.blocks ? " [block  head  idom depth]" : "", options.old_nodes ? "   old" : ""))});
    lines.push_back({plain(std::string(45, '-'))});
  }
  for (const graph::QueryRow& row : answer.rows) {
    Text& line = lines.emplace_back(node_dump(graph, row.node, options.colour));
    if (options.dump_only) continue;
    const GraphNode& node = graph.nodes[row.node];
    std::string columns = fmt::format("{:>4}", row.distance);
    if (row.all_paths_distance) columns += fmt::format("{:>4}", *row.all_paths_distance);
    if (options.blocks) {
      const GraphBlock none;
      const GraphBlock& block = node.block ? graph.blocks[node.block] : none;
      columns += fmt::format(" {}{}{}{} ", cell(node.block ? std::optional(block.number) : std::nullopt, "B"),
                             cell(block.head), cell(block.dominator_head), cell(block.depth));
    }
    if (options.old_nodes) columns += cell(node.old_number, "o");
    line.insert(line.begin(), plain(columns + " "));
  }
  return lines;
}

std::string answer_caveat(const Graph& graph, const graph::Answer& answer) {
  if (answer.lacks_target)
    return fmt::format("The input, which is only a part of the graph, has no node {}.",
                       node_number_text(*answer.query.target));
  if (answer.unknown_nodes > 0) {
    return fmt::format("The search met {} that the input does not list, so the VM may find more.",
                       counted(answer.unknown_nodes, "node"));
  }
  const Categories wanted = answer.query.options.visit;
  const auto is_barred_branch = [&](const GraphNode& node) {
    return node.flow && node.category == Category::Other && (node.passes & wanted) == 0;
  };
  if (graph.stage > 0 && (wanted & only(Category::Control)) != 0 && std::ranges::any_of(graph.nodes, is_barred_branch))
    return "After matching, branches are in the category other, as in the VM. Add `o` to follow the control flow.";
  if (!graph.edges_are_approximate) return {};
  if (answer.query.options.outputs)
    return "XML does not keep the order of outputs, so the VM may order rows differently, or take another path of the "
           "same length.";
  return graph.stage == 0 ? ""
                          : "XML does not mark the precedence edges of machine nodes, which the VM does not follow.";
}

}  // namespace jitlens::present
