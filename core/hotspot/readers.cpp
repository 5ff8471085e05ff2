#include "core/hotspot/readers.h"

namespace jitlens::hotspot {

std::vector<Reader> log_readers() {
  return {};
}

void finish_reading(ReadJob& /*job*/) {}

}  // namespace jitlens::hotspot
