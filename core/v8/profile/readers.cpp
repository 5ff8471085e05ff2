#include "core/v8/profile/readers.h"

namespace jitlens::v8 {

std::vector<Reader> profile_readers() {
  return {};
}

}  // namespace jitlens::v8
