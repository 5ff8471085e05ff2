#include "views/record/pages.h"

namespace jitlens::views {

std::unique_ptr<Page> make_record_page(Host& /*host*/) {
  return std::make_unique<Page>("Record", "circle-dot");
}

}  // namespace jitlens::views
