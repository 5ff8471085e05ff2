#include "core/hotspot/graphs/readers.h"

namespace jitlens::hotspot {

std::vector<Reader> graph_readers() {
  return {};
}

}  // namespace jitlens::hotspot
