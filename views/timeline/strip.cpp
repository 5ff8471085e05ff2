#include "views/timeline/strip.h"

namespace jitlens::views {

std::unique_ptr<QWidget> make_timeline(Context& /*context*/) {
  return nullptr;
}

}  // namespace jitlens::views
