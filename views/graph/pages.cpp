#include "views/graph/pages.h"

namespace jitlens::views {

Pages make_graph_pages(Context& /*context*/) {
  return {};
}

}  // namespace jitlens::views
