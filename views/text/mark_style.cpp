#include "views/text/mark_style.h"

#include <QPolygonF>

#include <cmath>

#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

QPolygonF zigzag(const QLineF& line) {
  constexpr double kHalfWave = 2.5;
  QPolygonF points;
  const int steps = static_cast<int>(std::ceil(line.dx() / kHalfWave));
  for (int step = 0; step <= steps; ++step) {
    points << QPointF(line.x1() + line.dx() * step / std::max(steps, 1), line.y1() + (step % 2 == 0 ? 0.8 : -1.2));
  }
  return points;
}

}  // namespace

void paint_mark(QPainter& painter, const QRectF& text, present::Tone tone) {
  using enum present::Tone;
  const Role role = tone == Neutral ? Role::Muted : role_of(tone);
  const QRectF box(std::round(text.left()), text.top() + 1, std::round(text.width()), text.height() - 2);
  const QLineF underline(box.left(), box.bottom() - 1, box.right(), box.bottom() - 1);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  QPen pen(theme().colour(role), 1.4, Qt::SolidLine, Qt::FlatCap);
  if (tone >= Good && tone <= Bad) painter.fillRect(box, theme().tint(role, tone == Good ? 0.1 : 0.16));
  if (tone == Warning) pen.setDashPattern({3, 1.5});
  if (tone == Info || tone <= Muted) pen.setDashPattern({1, 1.5});
  painter.setPen(pen);
  painter.setBrush(Qt::NoBrush);
  if (tone == Deopt) {
    painter.drawRoundedRect(box.adjusted(-1.5, -0.5, 1.5, 0.5), 3, 3);
  } else if (tone == Bad) {
    painter.drawPolyline(zigzag(underline));
  } else {
    painter.drawLine(underline);
  }
  painter.restore();
}

}  // namespace jitlens::views
