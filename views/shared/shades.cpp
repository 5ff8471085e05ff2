#include "views/shared/shades.h"

#include <QPainter>

#include "views/shared/strings.h"
#include "views/shared/theme.h"

namespace jitlens::views {

QColor shade_colour(present::Shade shade) {
  using enum present::Shade;
  switch (shade) {
    case TopTier:
    case Program:
      return theme().colour(Series::Blue);
    case MiddleTier:
    case Dependency:
      return theme().colour(Series::Teal);
    case Baseline:
      return theme().colour(Series::Gold);
    case Interpreted:
      return theme().colour(Series::Orange);
    case Native:
      return theme().colour(Series::Grey);
    case Collector:
      return theme().colour(Series::Pink);
    case Compiler:
      return theme().colour(Role::Text);
    case Deopt:
      return theme().colour(Role::Deopt);
    case Warning:
      return theme().colour(Role::Warning);
    case Bad:
      return theme().colour(Role::Bad);
    case Absent:
      break;
  }
  return theme().is_dark() ? theme().colour(Role::Border).lighter(130) : theme().colour(Role::Border).darker(108);
}

QColor shade_fill(present::Shade shade, double strength) {
  return theme().blended(shade_colour(shade), strength);
}

ShadeLegend::ShadeLegend() {
  setFont(theme().font(0.875));
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  setMinimumHeight(fontMetrics().height() + 8);
}

void ShadeLegend::set_keys(std::vector<present::ShadeKey> keys) {
  keys_ = std::move(keys);
  update();
}

void ShadeLegend::paintEvent(QPaintEvent* /*event*/) {
  constexpr int kSwatch = 9;
  QPainter painter(this);
  painter.setPen(theme().colour(Role::Muted));
  int left = 0;
  for (const present::ShadeKey& key : keys_) {
    const QString title = to_qt(key.title);
    const QRect text(left + kSwatch + 5, 0, fontMetrics().horizontalAdvance(title) + 2, height());
    if (text.right() > width()) break;
    painter.fillRect(left, (height() - kSwatch) / 2, kSwatch, kSwatch, shade_fill(key.shade, 0.75));
    painter.drawText(text, Qt::AlignVCenter, title);
    left = text.right() + 12;
  }
}

}  // namespace jitlens::views
