#include "core/hotspot/graphs/readers.h"

#include "core/hotspot/graphs/text_index.h"
#include "core/hotspot/graphs/xml_index.h"

namespace jitlens::hotspot {

std::vector<Reader> graph_readers() {
  return {{"C2 graphs", Runtime::HotSpot, io::Medium::Log, is_graph_xml, index_graph_xml},
          {"C2 node dump", Runtime::HotSpot, io::Medium::Console, has_node_lines, index_graph_text}};
}

}  // namespace jitlens::hotspot
