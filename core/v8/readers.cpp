#include "core/v8/readers.h"

namespace jitlens::v8 {

std::vector<Reader> log_readers() {
  return {};
}

}  // namespace jitlens::v8
