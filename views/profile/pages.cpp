#include "views/profile/pages.h"

#include "views/profile/profile_page.h"

namespace jitlens::views {

Pages make_profile_pages(Context& context) {
  Pages pages;
  if (present::has_call_trees(context.recording())) pages.push_back(std::make_unique<ProfilePage>(context));
  return pages;
}

}  // namespace jitlens::views
