#pragma once

#include <QWidget>

#include <memory>

#include "views/shared/context.h"

namespace jitlens::views {

/// The strip at the bottom of the window, as tall as its sizeHint(). Null if no event has a time.
std::unique_ptr<QWidget> make_timeline(Context& context);

}  // namespace jitlens::views
