#pragma once

#include <QWidget>

namespace jitlens::app {

/// The widgets that Tab stops at: pane by pane, from left to right and then down. Qt's own order is that in which they
/// were made, and panes and pages are made whenever they are first needed.
QWidgetList in_reading_order(const QWidget& window);

}  // namespace jitlens::app
