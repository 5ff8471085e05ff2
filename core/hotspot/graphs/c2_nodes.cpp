#include "core/hotspot/graphs/c2_nodes.h"

#include <algorithm>
#include <initializer_list>

#include "core/base/text.h"

namespace jitlens::hotspot {
namespace {

using Patterns = std::initializer_list<std::string_view>;

// A pattern may start or end with *.
bool matches_any(std::string_view name, Patterns patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    const bool any_start = take_prefix(pattern, "*");
    const bool any_end = take_suffix(pattern, "*");
    if (any_start) return any_end ? contains(name, pattern) : name.ends_with(pattern);
    return any_end ? name.starts_with(pattern) : name == pattern;
  });
}

// What a name alone says. A graph has few names and many nodes.
struct NameTraits {
  std::optional<Category> category;
  NodeRole role = NodeRole::Plain;
  bool ideal_exit = false;
  bool machine_exit = false;
  bool machine_jump = false;
};

NodeRole role_by_name(std::string_view name) {
  if (name == "Root") return NodeRole::Root;
  if (matches_any(name, {"Region", "Start", "StartOSR"})) return NodeRole::Merge;
  if (matches_any(name, {"Loop", "*CountedLoop", "OuterStripMinedLoop"})) return NodeRole::Loop;
  if (name == "Phi") return NodeRole::Phi;
  if (matches_any(name, {"*Proj", "Parm", "IfTrue", "IfFalse"})) return NodeRole::Projection;
  return matches_any(name, {"Con*", "loadCon*"}) ? NodeRole::Constant : NodeRole::Plain;
}

NameTraits traits_of(std::string_view name) {
  NameTraits traits{
      .role = role_by_name(name),
      .ideal_exit = matches_any(name, {"Return", "Rethrow", "Halt", "TailCall", "TailJump", "ForwardException"}),
      .machine_exit =
          matches_any(name, {"Ret", "RethrowException", "ShouldNotReachHere", "TailCalljmpInd", "tailjmpInd"}),
      .machine_jump = matches_any(name, {"jmpDir*", "branch"})};
  if (!name.ends_with("SpillCopy") &&
      matches_any(
          name, {"Start", "StartOSR", "Call*", "Allocate", "AllocateArray", "Lock", "Unlock", "ArrayCopy", "Initialize",
                 "MemBar*", "*membar*", "*Fence", "OnSpinWait", "Blackhole", "Tuple", "safePoint*"})) {
    traits.category = Category::Mixed;
  } else if (traits.ideal_exit || traits.machine_exit || traits.machine_jump ||
             matches_any(name, {"Root", "Binary", "PrefetchAllocation", "prefetchAlloc*"})) {
    traits.category = Category::Other;
  } else if (traits.role == NodeRole::Loop ||
             matches_any(name,
                         {"Region",    "*LoopEnd",  "If",      "IfTrue",   "IfFalse", "RangeCheck",  "ParsePredicate",
                          "Catch",     "CatchProj", "Jump",    "JumpProj", "CProj",   "NeverBranch", "Goto",
                          "SafePoint", "NullCheck", "Prolog",  "Epilog",   "UEP",     "Nop",         "Breakpoint",
                          "jmp*",      "jumpXtnd*", "branch*", "*_branch*"})) {
    traits.category = Category::Control;
  }
  return traits;
}

Category category_by_detail(const Graph& graph, const GraphNode& node) {
  if (contains(node.detail, "Memory:")) return Category::Memory;
  if (node.detail.starts_with("#top") || node.detail.starts_with("#abIO")) return Category::Other;
  if (node.name == "Con" && node.detail.empty()) return Category::Other;
  if (node.name == "Parm") {
    return node.detail.starts_with("Control") ? Category::Control
           : node.detail.starts_with("I_O")   ? Category::Other
                                              : Category::Data;
  }
  std::string_view rest = node.detail;
  const std::optional<int> field = take_prefix(rest, "#") ? take_integer<int>(rest) : std::nullopt;
  if (field && rest.starts_with("/fat")) return Category::Other;
  if (!field || *field > 1 || node.role != NodeRole::Projection || !node.owner) return Category::Data;
  const GraphNode& tuple = graph.nodes[node.owner];
  if (tuple.category != Category::Mixed && tuple.name != "SafePoint" && !tuple.is_placeholder()) return Category::Data;
  return *field == 0 ? Category::Control : Category::Other;
}

std::string_view first_word(std::string_view text, std::string_view ends = " ") {
  return text.substr(0, text.find_first_of(ends));
}

std::string_view hint_of(const GraphNode& node) {
  std::string_view detail = node.detail;
  if (node.role == NodeRole::Constant) {
    if (!take_prefix(detail, "#")) return {};
    for (const std::string_view kind : {"int:", "long:", "ftcon:", "dblcon:"}) take_prefix(detail, kind);
    // A machine constant is "#8/0x00000008", and a pointer "#java/lang/String:exact *".
    const bool is_number = detail.starts_with('-') || (!detail.empty() && is_digit(detail.front()));
    return is_number ? first_word(detail, " /") : after_last(first_word(detail, " :"), '/');
  }
  if (node.name == "Parm") return first_word(detail, " :");
  if (node.name == "Bool" && take_prefix(detail, "[")) return first_word(detail, "]");
  if (node.name == "Proj" || node.name == "MachProj") return first_word(detail, " /");
  if (!node.name.starts_with("Call")) return {};
  if (const std::size_t reason = detail.find("reason='"); reason != std::string_view::npos) {
    return first_word(detail.substr(reason + 8), "'");
  }
  take_prefix(detail, "# ");
  if (!take_prefix(detail, "Static")) take_prefix(detail, "Dynamic");
  return after_last(first_word(trim(detail)), ':');
}

// A placeholder does not say what it is, but the way that it is used may.
void infer_flow(Graph& graph, const GraphNode& node, const NameTraits& traits) {
  if (!node.flow) return;
  for (const NodeInput& input : node.inputs) {
    GraphNode& source = graph.nodes[input.node];
    const bool is_control_slot = node.is_merge() ? input.slot > 0 : input.slot == 0;
    if (is_control_slot && !input.precedence && source.is_placeholder()) source.flow = true;
  }
  if (!traits.ideal_exit && !traits.machine_exit) return;
  for (const NodeId output : node.outputs) {
    GraphNode& user = graph.nodes[output];
    if (!user.is_placeholder()) continue;
    user.role = NodeRole::Root;
    user.flow = true;
  }
}

void classify_edges(const Graph& graph, GraphNode& node) {
  const bool merges = node.is_merge() || node.role == NodeRole::Root || node.is_placeholder();
  for (NodeInput& input : node.inputs) {
    const GraphNode& source = graph.nodes[input.node];
    if (node.flow && source.flow && (merges || input.slot == 0)) {
      input.category = Category::Control;
    } else if (input.node == node.owner && node.role == NodeRole::Projection) {
      input.category = node.category;
    } else {
      input.category = source.flow && source.is_placeholder() ? Category::Control : source.category;
    }
  }
}

}  // namespace

std::optional<Category> stated_category(std::string_view category, std::string_view type) {
  for (std::size_t index = 0; index < kCategoryCount; ++index) {
    if (category == category_name(static_cast<Category>(index))) return static_cast<Category>(index);
  }
  if (type.empty() || type.starts_with("tuple")) return std::nullopt;
  if (type == "control") return Category::Control;
  if (type == "memory") return Category::Memory;
  return matches_any(type, {"abIO", "top", "bottom"}) ? Category::Other : Category::Data;
}

std::vector<NodeFrame> parse_frames(std::string_view jvms) {
  constexpr std::string_view kBci = " bci:";
  std::vector<NodeFrame> frames;
  for (std::size_t bci = jvms.find(kBci); bci != std::string_view::npos; bci = jvms.find(kBci)) {
    std::string_view method = trim(jvms.substr(0, bci));
    // Mail archives rewrite the @.
    if (!take_suffix(method, "@")) take_suffix(method, " at");
    NodeFrame& frame = frames.emplace_back(NodeFrame{.method = after_last(trim(method), ' ')});
    jvms.remove_prefix(bci + kBci.size());
    frame.bci = take_integer<Bci>(jvms).value_or(kNoBci);
    if (take_prefix(jvms, " (line ")) frame.line = take_integer<std::uint32_t>(jvms).value_or(0);
  }
  return frames;
}

void classify_nodes(Graph& graph, const std::vector<std::optional<Category>>& stated) {
  HashMap<std::string_view, NameTraits> known;
  std::vector<NameTraits> traits(graph.nodes.size());
  std::vector<NodeId> by_detail;
  for (const NodeId id : graph.nodes.ids()) {
    GraphNode& node = graph.nodes[id];
    if (node.is_placeholder()) continue;
    if (!known.contains(node.name)) known.emplace(node.name, traits_of(node.name));
    const NameTraits& by_name = traits[id.index()] = known.at(node.name);
    const bool has_operands = !node.inputs.empty() && node.inputs.back().slot > 0;
    node.role = by_name.role == NodeRole::Constant && has_operands ? NodeRole::Plain : by_name.role;
    if (node.role == NodeRole::Phi || node.role == NodeRole::Projection) node.owner = node.input_at(0);
    node.hint = hint_of(node);
    if (node.name == "MachProj") graph.stage = 1;
    const std::optional<Category> category =
        id.index() < stated.size() && stated[id.index()] ? stated[id.index()] : by_name.category;
    node.category = category.value_or(Category::Data);
    if (!category) by_detail.push_back(id);
  }
  for (const NodeId id : by_detail) graph.nodes[id].category = category_by_detail(graph, graph.nodes[id]);
  for (const NodeId id : graph.nodes.ids()) {
    GraphNode& node = graph.nodes[id];
    if (node.is_placeholder()) continue;
    const NameTraits& by_name = traits[id.index()];
    node.passes = node.category == Category::Mixed ? kAllCategories : only(node.category);
    if (by_name.ideal_exit || node.role == NodeRole::Root) node.passes |= only(Category::Control);
    node.flow = (node.passes & only(Category::Control)) != 0 || by_name.machine_exit || by_name.machine_jump ||
                node.property("is_block_proj") == "true";
    infer_flow(graph, node, by_name);
  }
  for (GraphNode& node : graph.nodes) classify_edges(graph, node);
}

}  // namespace jitlens::hotspot
