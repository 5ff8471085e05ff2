#pragma once

#include "views/shared/context.h"
#include "views/shared/page.h"

namespace jitlens::views {

/// Made when it is first asked for. It lasts as long as the window, whatever is open.
std::unique_ptr<Page> make_record_page(Host& host);

}  // namespace jitlens::views
