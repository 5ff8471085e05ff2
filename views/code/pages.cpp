#include "views/code/pages.h"

namespace jitlens::views {

Pages make_code_pages(Context& /*context*/) {
  return {};
}

}  // namespace jitlens::views
