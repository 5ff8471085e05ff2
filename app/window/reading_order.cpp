#include "app/window/reading_order.h"

#include <algorithm>
#include <utility>

namespace jitlens::app {

QWidgetList in_reading_order(const QWidget& window) {
  QWidgetList children = window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
  children.removeIf(
      [](const QWidget* child) { return child->isWindow() || !child->isVisible() || !child->isEnabled(); });
  std::ranges::stable_sort(children, {}, &QWidget::y);
  for (auto row = children.begin(); row != children.end();) {
    const int middle = (*row)->geometry().center().y();
    const auto end =
        std::find_if(row + 1, children.end(), [middle](const QWidget* child) { return child->y() > middle; });
    std::ranges::stable_sort(std::exchange(row, end), end, {}, &QWidget::x);
  }
  QWidgetList stops;
  for (QWidget* child : children) {
    if ((child->focusPolicy() & Qt::TabFocus) != 0 && child->focusProxy() == nullptr) stops << child;
    stops << in_reading_order(*child);
  }
  return stops;
}

}  // namespace jitlens::app
