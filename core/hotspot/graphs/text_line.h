#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace jitlens::hotspot {

/// One line of Node::dump: `[columns] IDX NAME === INPUTS [[ OUTPUTS ]] DETAIL !orig=... !jvms: ...`
struct NodeLine {
  std::string_view columns;  ///< What dump_bfs or a listing by block prints in front.
  std::uint32_t number = 0;
  std::string_view name;
  std::string_view inputs;
  std::string_view outputs;
  std::string_view detail;
  std::string_view origins;
  std::string_view jvms;
  bool whole = false;  ///< False if the line ends inside its edges, as one does that a mail program has wrapped.
};

std::optional<NodeLine> parse_node_line(std::string_view line);

struct ListedInput {
  std::uint32_t number = 0;
  std::uint32_t slot = 0;
  bool precedence = false;
};

std::vector<ListedInput> parse_node_list(std::string_view list);

/// The number of "BB#012:", which starts a block in a listing of final code.
std::optional<std::uint32_t> parse_block_line(std::string_view line);

}  // namespace jitlens::hotspot
