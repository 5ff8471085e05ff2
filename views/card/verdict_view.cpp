#include "views/card/verdict_view.h"

#include <QEvent>

#include "views/shared/controls.h"
#include "views/shared/scrolled_column.h"

namespace jitlens::views {

VerdictView::VerdictView() {
  QFrame* ground = styled_frame("surface");
  QVBoxLayout* column = tight_column(ground);
  column->setContentsMargins(20, 16, 9, 12);
  column->addWidget(card_);
  keep_room_for_scroll_bar(*this);
  setWidgetResizable(true);
  setWidget(ground);
  setBackgroundRole(QPalette::Base);
  setFocusPolicy(Qt::NoFocus);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

QSize VerdictView::sizeHint() const {
  constexpr int kTallest = 240;
  return {0, std::min(widget()->sizeHint().height(), kTallest)};
}

bool VerdictView::event(QEvent* event) {
  if (event->type() == QEvent::LayoutRequest) updateGeometry();
  return QScrollArea::event(event);
}

}  // namespace jitlens::views
