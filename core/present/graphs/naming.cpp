#include "core/present/graphs/naming.h"

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/graph/diagrams.h"
#include "core/present/hotspot/words.h"
#include "core/present/names.h"

namespace jitlens::present {
namespace {

// The same for "After Parsing" and AFTER_PARSING.
std::string folded_phase(std::string_view name) {
  std::string folded = ascii_lower(name);
  std::erase_if(folded, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return folded;
}

}  // namespace

std::vector<SeriesCopy> series_copies(const GraphIndex& index) {
  const auto key = [](const GraphSeries& series) {
    return std::tuple(series.method, series.compile_id.value_or(UINT32_MAX));
  };
  HashMap<std::tuple<std::string_view, std::uint32_t>, std::size_t> counts;
  std::vector<SeriesCopy> copies;
  for (const GraphSeries& series : index.series) copies.push_back({.number = ++counts[key(series)]});
  for (const SeriesId id : index.series.ids()) copies[id.index()].count = counts.at(key(index.series[id]));
  return copies;
}

std::string series_title(const Recording& recording, SeriesId id, SeriesCopy copy) {
  const GraphSeries& series = recording.graphs->series[id];
  std::string title(series.function ? short_name(recording.functions[series.function]) : series.method);
  if (title.empty()) title = "Unnamed method";
  if (series.compile_id) title += fmt::format(" #{}", *series.compile_id);
  if (series.osr) title += " (OSR)";
  return copy.count > 1 ? fmt::format("{} ({} of {})", title, copy.number, copy.count) : title;
}

std::string series_title(const Recording& recording, SeriesId id) {
  return series_title(recording, id, series_copies(*recording.graphs)[id.index()]);
}

std::string phase_title(const GraphEntry& entry) {
  return std::string(entry.phase.empty() ? "Node dump" : entry.phase);
}

Span node_link(const Graph& graph, GraphId id, NodeId node) {
  return code(graph::node_label(graph.nodes[node]), GraphPlace{id, graph.nodes[node].number});
}

Position frame_position(const Recording& recording, GraphId graph, const NodeFrame& frame) {
  if (frame.position || frame.line == 0) return frame.position;
  const FunctionId compiled = recording.graphs->series_of(graph).function;
  std::vector<FunctionId> functions;
  if (compiled && (frame.method.empty() || short_name(recording.functions[compiled]) == frame.method)) {
    functions.push_back(compiled);
  } else if (!frame.method.empty()) {
    functions = functions_framed_as(recording, frame.method);
  }
  // Overloads share a file; classes of one name in two packages do not.
  ScriptId script;
  for (const FunctionId id : functions) {
    const ScriptId own = recording.functions[id].location.logged.script;
    if (own && script && own != script) return {};
    if (own) script = own;
  }
  return script ? Position{.script = script, .line = frame.line} : Position();
}

Span frame_link(const Recording& recording, GraphId graph, const NodeFrame& frame) {
  const Position position = frame_position(recording, graph, frame);
  if (position) return position_link(recording, recording.locate(position).shown());
  return frame.line == 0 ? Span() : muted(trim(fmt::format("{} line {}", frame.method, frame.line)));
}

Result<GraphId> choose_graph(const Recording& recording, const GraphChoice& choice) {
  const std::string& input = recording.inputs.front().name;
  if (!recording.graphs || recording.graphs->graphs.empty()) {
    return fail("{} holds no whole compiler graph. Record one with {}.", input,
                recording.runtime == Runtime::V8
                    ? "node --trace-turbo"
                    : "a debug JDK and -XX:PrintIdealGraphLevel=2 -XX:PrintIdealGraphFile=graphs.xml");
  }
  const std::vector<SeriesCopy> copies = series_copies(*recording.graphs);
  std::vector<std::string> others;
  for (const SeriesId id : recording.graphs->series.ids()) {
    const GraphSeries& series = recording.graphs->series[id];
    const bool named = name_contains(series.method, choice.method) ||
                       (series.function && name_contains(recording.functions[series.function].name, choice.method));
    const SeriesCopy copy = copies[id.index()];
    if (named && (!choice.compile_id || series.compile_id == choice.compile_id)) {
      if (copy.number == choice.copy) return choose_phase(recording, id, choice.phase);
      if (choice.copy == 0 || choice.copy > copy.count)
        return fail("{} has {} of {}, so --copy cannot be {}.", input, counted(copy.count, "copy", "copies"),
                    series_title(recording, id, {}), choice.copy);
    }
    others.push_back(series_title(recording, id, copy));
  }
  return fail("{} has no graph of that compilation. It has {}; see jitlens list graphs.", input, listed(others));
}

Result<GraphId> choose_phase(const Recording& recording, SeriesId series, std::string_view phase) {
  const GraphIndex& index = *recording.graphs;
  const std::vector<GraphId>& phases = index.series[series].phases;
  if (const std::optional<std::int64_t> number = phase.empty() ? 0 : parse_integer<std::int64_t>(phase)) {
    if (*number >= 0 && *number < std::ssize(phases)) return phases[static_cast<std::size_t>(*number)];
  } else {
    const std::string wanted = folded_phase(phase);
    const auto misfit = [&](GraphId id) {
      const std::string name = folded_phase(index.graphs[id].phase);
      return index.graphs[id].phase == phase ? 0 : name == wanted ? 1 : contains(name, wanted) ? 2 : 3;
    };
    if (const GraphId best = std::ranges::min(phases, {}, misfit); misfit(best) < 3) return best;
  }
  return fail("{} in {} has no phase {}. Its phases count from 0 to {}; see jitlens list graphs.",
              series_title(recording, series), recording.inputs.front().name, phase, phases.size() - 1);
}

}  // namespace jitlens::present
