#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "core/model/graph.h"

// The arguments of HotSpot's Node::dump_bfs, and their spelling.
namespace jitlens::graph {

struct QueryOptions {
  bool inputs = true;
  bool outputs = false;
  Categories visit = kAllCategories;
  Categories boundary = 0;  ///< Shown, but not expanded.
  bool all_paths = false;
  bool sorted = false;
  bool colour = false;
  bool old_nodes = false;
  bool blocks = false;
  bool dump_only = false;
  bool help = false;

  bool operator==(const QueryOptions&) const = default;
};

inline constexpr std::uint32_t kAnyDistance = 1'000'000;
/// What the VM takes a null pointer for.
inline constexpr std::string_view kDefaultOptions = "cdmox@B";

struct Query {
  std::uint32_t start = 0;  ///< A node's number.
  std::optional<std::uint32_t> target;
  std::uint32_t distance = kAnyDistance;
  QueryOptions options;

  bool operator==(const Query&) const = default;
};

Result<QueryOptions> parse_options(std::string_view letters);
std::string options_text(const QueryOptions& options);
/// `find_node(161)->dump_bfs(2, 0, "cdmxo+")`, also after a debugger's prompt.
Result<Query> parse_call(std::string_view call);
std::string call_text(const Query& query);
/// What the letter h prints.
std::string_view options_help();

}  // namespace jitlens::graph
