#include "views/profile/pages.h"

#include "core/present/profile/transitions.h"
#include "views/profile/profile_page.h"
#include "views/profile/transitions_page.h"

namespace jitlens::views {

Pages make_profile_pages(Context& context) {
  Pages pages;
  if (present::has_call_trees(context.recording())) pages.push_back(std::make_unique<ProfilePage>(context));
  if (present::has_transitions(context.recording())) pages.push_back(std::make_unique<TransitionsPage>(context));
  return pages;
}

}  // namespace jitlens::views
