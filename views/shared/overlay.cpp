#include "views/shared/overlay.h"

#include <QPainter>

#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

constexpr double kCornerRadius = 8;

}  // namespace

Overlay::Overlay(QWidget* parent) : QWidget(parent) {
  setContentsMargins(kShadow);
  setCursor(Qt::ArrowCursor);
  setAttribute(Qt::WA_NoMousePropagation);
  hide();
}

void Overlay::show_at(const QRect& box) {
  setGeometry(box.marginsAdded(kShadow));
  raise();
  show();
}

void Overlay::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRectF inside = QRectF(contentsRect()).adjusted(0.5, 0.5, -0.5, -0.5);
  for (int ring = 1; ring < kShadow.left(); ++ring) {
    const int fade = kShadow.left() - ring;
    painter.setPen(QPen(QColor(0, 0, 0, fade * fade * (theme().is_dark() ? 3 : 1) / 3), 2));
    painter.drawRoundedRect(inside.adjusted(-ring, 5 - ring, ring, ring + 1), kCornerRadius + ring,
                            kCornerRadius + ring);
  }
  painter.setPen(theme().colour(Role::Border));
  painter.setBrush(theme().colour(Role::Raised));
  painter.drawRoundedRect(inside, kCornerRadius, kCornerRadius);
}

}  // namespace jitlens::views
