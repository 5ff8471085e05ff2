#include "views/inlining/pages.h"

#include "views/inlining/replay_page.h"
#include "views/inlining/tree_page.h"

namespace jitlens::views {

Pages make_inlining_pages(Context& context) {
  Pages pages;
  if (present::has_replays(context.recording())) pages.push_back(std::make_unique<ReplayPage>(context));
  if (!context.recording().calls.empty()) pages.push_back(std::make_unique<InlineTreePage>(context));
  return pages;
}

}  // namespace jitlens::views
