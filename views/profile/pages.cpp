#include "views/profile/pages.h"

namespace jitlens::views {

Pages make_profile_pages(Context& /*context*/) {
  return {};
}

}  // namespace jitlens::views
