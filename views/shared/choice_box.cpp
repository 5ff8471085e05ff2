#include "views/shared/choice_box.h"

#include <QAbstractItemView>
#include <QStylePainter>
#include <QStyledItemDelegate>

namespace jitlens::views {

ChoiceBox::ChoiceBox(const QString& name, const QString& tooltip) {
  setObjectName(name);
  setToolTip(tooltip);
  setAccessibleName(tooltip);
  setMaxVisibleItems(24);
  // The box's own delegate ignores the style sheet.
  setItemDelegate(new QStyledItemDelegate(this));
  setSizeAdjustPolicy(AdjustToContents);
}

QSize ChoiceBox::minimumSizeHint() const {
  return sizeHint().boundedTo({fontMetrics().averageCharWidth() * 14, QWIDGETSIZE_MAX});
}

void ChoiceBox::showPopup() {
  constexpr int kRoomForScrollBar = 24;
  view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + kRoomForScrollBar, window()->width()));
  QComboBox::showPopup();
}

void ChoiceBox::paintEvent(QPaintEvent* /*event*/) {
  QStylePainter painter(this);
  QStyleOptionComboBox option;
  initStyleOption(&option);
  painter.drawComplexControl(QStyle::CC_ComboBox, option);
  const QRect room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
  option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, room.width());
  painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

}  // namespace jitlens::views
