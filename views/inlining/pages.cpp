#include "views/inlining/pages.h"

namespace jitlens::views {

Pages make_inlining_pages(Context& /*context*/) {
  return {};
}

}  // namespace jitlens::views
