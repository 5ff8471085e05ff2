#include "views/compare/pages.h"

namespace jitlens::views {

std::unique_ptr<Page> make_compare_page(Host& /*host*/) {
  return std::make_unique<Page>("Compare", "git-compare");
}

}  // namespace jitlens::views
