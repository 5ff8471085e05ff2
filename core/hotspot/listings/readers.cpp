#include "core/hotspot/listings/readers.h"

namespace jitlens::hotspot {

std::vector<Reader> listing_readers() {
  return {};
}

}  // namespace jitlens::hotspot
