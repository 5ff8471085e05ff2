#include "views/graph/pages.h"

#include "views/graph/graph_page.h"

namespace jitlens::views {

Pages make_graph_pages(Context& context) {
  const Recording& recording = context.recording();
  Pages pages;
  if (recording.graphs && !recording.graphs->graphs.empty()) pages.push_back(std::make_unique<GraphPage>(context));
  return pages;
}

}  // namespace jitlens::views
