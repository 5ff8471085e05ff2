#include "views/shared/scrolled_column.h"

#include "views/shared/controls.h"

namespace jitlens::views {

QVBoxLayout* add_scrolled_column(QWidget& page, int max_width) {
  auto* area = new QScrollArea;
  QFrame* ground = styled_frame("surface");
  auto* content = new QWidget;
  content->setMaximumWidth(max_width);
  QHBoxLayout* centred = tight_row(ground);
  centred->addStretch();
  centred->addWidget(content, 1000);
  centred->addStretch();
  area->setWidgetResizable(true);
  area->setWidget(ground);
  area->setBackgroundRole(QPalette::Base);
  tight_column(&page)->addWidget(area);
  page.setFocusProxy(area);
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(24, 20, 24, 20);
  column->setSpacing(12);
  return column;
}

}  // namespace jitlens::views
