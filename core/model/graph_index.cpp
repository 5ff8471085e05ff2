#include "core/model/graph_index.h"

#include <algorithm>
#include <new>

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/model/recording.h"

namespace jitlens {

GraphIndex& GraphIndex::of(Recording& recording) {
  if (!recording.graphs) recording.graphs = std::make_shared<GraphIndex>();
  return *recording.graphs;
}

GraphId GraphIndex::add(GraphEntry entry) {
  std::vector<GraphId>& phases = series[entry.series].phases;
  entry.index = static_cast<std::uint32_t>(phases.size());
  return phases.emplace_back(graphs.add(std::move(entry)));
}

Result<std::shared_ptr<const Graph>> GraphIndex::open(GraphId id) const try {
  return recent_.get(id, graphs[id].read);
} catch (const std::bad_alloc&) {
  return fail("There is not enough memory for this graph. Open an earlier phase.");
}

std::vector<FunctionId> functions_framed_as(const Recording& recording, std::string_view method) {
  std::vector<FunctionId> fitting;
  for (const FunctionId id : recording.functions.ids()) {
    std::string_view name = recording.functions[id].name;
    if (take_suffix(name, method) && (name.empty() || name.ends_with('.'))) fitting.push_back(id);
  }
  return fitting;
}

Result<> check_graph_size(std::uint64_t bytes, std::size_t nodes) {
  if (bytes <= limits::kGraphBytes && nodes <= limits::kGraphNodes) return {};
  return fail("This graph is past the limit of {} or {}. Open another phase.", counted(limits::kGraphNodes, "node"),
              byte_size(limits::kGraphBytes));
}

}  // namespace jitlens
