#include "core/present/graphs/scene.h"

#include <algorithm>

namespace jitlens::present {
namespace {

constexpr std::uint32_t kDetour = 4;

// Also notes the loop in the scene.
std::vector<NodeId> trace(NodeId traced, Scene& scene) {
  for (std::size_t index = 0; index < scene.loops->size(); ++index) {
    const graph::Loop& loop = (*scene.loops)[index];
    if (loop.head != traced && std::ranges::find(loop.phis, traced) == loop.phis.end()) continue;
    scene.traced_loop = index;
    return loop.head == traced ? loop.body : graph::phi_cycle(*scene.open.graph, loop, traced);
  }
  return {};
}

GraphId compared_phase(const GraphIndex& index, const Exploration& wanted) {
  const std::uint32_t phase = index.graphs[wanted.graph].index;
  return wanted.style.compares_with_previous && phase > 0 ? index.series_of(wanted.graph).phases[phase - 1]
                                                          : wanted.style.compared;
}

void set_shown(const Graph& graph, const std::set<std::uint32_t>& numbers, bool value, graph::NodeSet& shown) {
  for (const std::uint32_t number : numbers) {
    if (const NodeId id = graph.find(number)) shown[id.index()] = value;
  }
}

Result<> draw(const GraphIndex& index, Scene& scene) {
  const Graph& graph = *scene.open.graph;
  const DiagramRecipe& recipe = scene.recipe;
  graph::Diagram diagram =
      (recipe.blocks ? graph::block_diagram : graph::node_diagram)(graph, scene.open.id, recipe.shown);
  diagram.compact = recipe.compact;
  if (recipe.answer_rows) graph::show_as_answer(*recipe.answer_rows, diagram);
  for (const std::uint32_t number : recipe.revealed) {
    if (const NodeId id = graph.find(number); id && !recipe.blocks) diagram.boxes[id.index()].role.minor = false;
  }
  if (recipe.compared) {
    const Result<graph::Difference> difference = graph::compare_phases(index, recipe.compared, scene.open.id);
    if (!difference) return fail(difference.error());
    scene.changes = difference_table(*difference);
    if (!recipe.blocks) graph::mark_difference(*difference, recipe.visit, diagram);
  }
  scene.diagram = std::make_shared<const graph::Diagram>(std::move(diagram));
  return {};
}

}  // namespace

std::optional<graph::Query> Exploration::query() const {
  return start ? std::optional(graph::Query{*start, target, distance, options}) : std::nullopt;
}

std::vector<std::uint32_t> boxes_of(const Graph& graph, const std::vector<NodeId>& nodes, bool blocks) {
  std::vector<std::uint32_t> boxes;
  HashSet<std::uint32_t> seen;
  for (const NodeId id : nodes) {
    const GraphBlockId block = graph.nodes[id].block;
    const std::uint32_t box = blocks ? block.index() : id.index();
    if ((block || !blocks) && seen.insert(box).second) boxes.push_back(box);
  }
  return boxes;
}

Result<Scene> build_scene(const Recording& recording, const Exploration& wanted, const Scene* earlier) {
  const auto opened = recording.graphs->open(wanted.graph);
  if (!opened) return fail(opened.error());
  const Graph& graph = **opened;
  const bool same_graph = earlier != nullptr && earlier->open.id == wanted.graph;
  Scene scene{.open = {wanted.graph, *opened},
              .recipe = {.shown = graph::filtered_nodes(graph, wanted.options),
                         .revealed = wanted.revealed,
                         .compared = compared_phase(*recording.graphs, wanted),
                         .visit = wanted.options.visit,
                         .blocks = wanted.style.blocks && !graph.blocks.empty(),
                         .compact = wanted.style.compact},
              .loops = same_graph ? earlier->loops
                                  : std::make_shared<const std::vector<graph::Loop>>(graph::find_loops(graph))};
  graph::NodeSet& shown = scene.recipe.shown;

  for (const GraphNode& node : graph.nodes)
    scene.counts[static_cast<std::size_t>(node.category)] += node.is_placeholder() ? 0 : 1;
  if (const std::optional<graph::Query> query = wanted.query()) {
    const Result<graph::Answer> answer = graph::run_query(graph, *query);
    if (!answer) return fail(answer.error());
    shown = graph::answered_nodes(graph, *answer);
    scene.answer = answer_table(scene.open, *answer);
    scene.recipe.answer_rows = scene.answer->row_count;
  }
  set_shown(graph, wanted.collapsed, false, shown);
  set_shown(graph, wanted.revealed, true, shown);
  const std::vector<NodeId> traced = trace(wanted.traced ? graph.find(*wanted.traced) : NodeId(), scene);
  scene.loops_table = loops_table(recording, scene.open, *scene.loops, scene.traced_loop);
  for (const NodeId id : traced) shown[id.index()] = true;
  scene.trail = boxes_of(graph, traced, scene.recipe.blocks);

  if (same_graph && earlier->recipe == scene.recipe) {
    scene.diagram = earlier->diagram;
    scene.changes = earlier->changes;
  } else if (const Result<> drawn = draw(*recording.graphs, scene); !drawn) {
    return fail(drawn.error());
  }
  return scene;
}

Exploration carried_to(const GraphIndex& index, Exploration wanted, GraphId graph) {
  if (wanted.graph == graph) return wanted;
  Exploration carried{.graph = graph,
                      .distance = wanted.distance,
                      .options = wanted.options,
                      .style = {.blocks = wanted.style.blocks, .compact = wanted.style.compact}};
  if (!wanted.graph || index.graphs[wanted.graph].series != index.graphs[graph].series) return carried;
  carried.style = wanted.style;
  if (!wanted.selected && !wanted.start && !wanted.traced) return carried;
  const auto from = index.open(wanted.graph);
  const auto to = index.open(graph);
  const Result<graph::Counterparts> counterparts = graph::counterparts(index, wanted.graph, graph);
  if (!from || !to || !counterparts) return carried;

  const auto follow = [&](std::optional<std::uint32_t> number) {
    const NodeId was = number ? (*from)->find(*number) : NodeId();
    const NodeId is = was ? (*counterparts)[was.index()] : NodeId();
    return is ? std::optional((*to)->nodes[is].number) : std::nullopt;
  };
  carried.selected = follow(wanted.selected);
  carried.traced = follow(wanted.traced);
  carried.start = follow(wanted.start);
  if (carried.start) carried.target = follow(wanted.target);
  for (const auto member : {&Exploration::revealed, &Exploration::collapsed}) {
    for (const std::uint32_t number : wanted.*member) {
      if (const auto now = follow(number)) (carried.*member).insert(*now);
    }
  }
  return carried;
}

void aim_at(const Graph& graph, std::uint32_t start, std::uint32_t target, Exploration& wanted) {
  wanted.start = start;
  wanted.target = target;
  for (const auto& [inputs, outputs] :
       {std::pair(wanted.options.inputs, wanted.options.outputs), {true, false}, {false, true}, {true, true}}) {
    const graph::Query shortest{
        .start = start, .target = target, .options = {inputs, outputs, wanted.options.visit, wanted.options.boundary}};
    const Result<graph::Answer> path = graph::run_query(graph, shortest);
    if (!path || path->rows.empty()) continue;
    wanted.options.inputs = inputs;
    wanted.options.outputs = outputs;
    wanted.distance = static_cast<std::uint32_t>(path->rows.size()) - 1 + kDetour;
    return;
  }
}

}  // namespace jitlens::present
