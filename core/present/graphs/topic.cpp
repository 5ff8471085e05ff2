#include "core/present/graphs/topic.h"

#include "core/base/wording.h"
#include "core/present/graphs/cards.h"
#include "core/present/graphs/naming.h"
#include "core/present/graphs/tables.h"

namespace jitlens::present {
namespace {

class GraphsTopic final : public Topic {
 public:
  bool applies_to(const Recording& recording) const override { return recording.graphs != nullptr; }

  std::vector<ListKind> lists(const Recording& /*recording*/) const override {
    return {{"graphs", "Graphs", graphs_table}};
  }

  std::optional<Card> card(const Recording& recording, const Place& place) const override {
    const auto* const graph = std::get_if<GraphPlace>(&place);
    return graph == nullptr ? std::nullopt : std::optional(graph_card(recording, *graph));
  }

  void extend_card(const Recording& recording, const Place& place, Card& card) const override {
    add_series(recording, card, [&](const GraphSeries& series) {
      return place == Place(series.compilation) || place == Place(series.function);
    });
  }

  void add_to_overview(const Recording& recording, const Scope& /*scope*/, Card& overview) const override {
    add_series(recording, overview, [](const GraphSeries&) { return true; });
  }

  std::optional<Location> location_of(const Recording& recording, const Place& place) const override {
    const auto* const where = std::get_if<GraphPlace>(&place);
    if (where == nullptr) return std::nullopt;
    if (!where->node) {
      const FunctionId function = recording.graphs->series_of(where->graph).function;
      return function ? recording.functions[function].location : Location();
    }
    const auto graph = recording.graphs->open(where->graph);
    const NodeId node = graph ? (*graph)->find(*where->node) : NodeId();
    if (!node) return Location();
    for (const NodeFrame& frame : (*graph)->nodes[node].frames) {
      const Position position = frame_position(recording, where->graph, frame);
      if (position && recording.scripts[position.script].text.get()) return recording.locate(position);
    }
    return Location();
  }

  void add_targets(const Recording& recording, const Scope& /*scope*/, std::vector<Target>& targets) const override {
    for (const SeriesId id : recording.graphs->series.ids()) {
      const std::vector<GraphId>& phases = recording.graphs->series[id].phases;
      targets.push_back(
          {series_title(recording, id), counted(phases.size(), "phase"), "graph", GraphPlace{phases.front()}});
    }
  }

 private:
  static void add_series(const Recording& recording, Card& card, const auto& is_wanted) {
    std::vector<SeriesId> wanted;
    for (const SeriesId id : recording.graphs->series.ids()) {
      if (is_wanted(recording.graphs->series[id])) wanted.push_back(id);
    }
    if (!wanted.empty()) card.sections.push_back(series_section(recording, wanted));
  }
};

}  // namespace

const Topic& graphs_topic() {
  static const GraphsTopic topic;
  return topic;
}

}  // namespace jitlens::present
