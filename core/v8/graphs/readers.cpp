#include "core/v8/graphs/readers.h"

namespace jitlens::v8 {

std::vector<Reader> graph_readers() {
  return {};
}

}  // namespace jitlens::v8
