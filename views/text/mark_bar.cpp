#include "views/text/mark_bar.h"

#include <QPainter>

#include "views/shared/theme.h"

namespace jitlens::views {

MarkBar::MarkBar() : QScrollBar(Qt::Vertical) {
  // The handle lies over the marks and lets them through.
  setProperty("look", "marks");
}

void MarkBar::set_marks(const SourceText& text, const present::Annotations& annotations, const RowMap& rows,
                        int row_height) {
  constexpr float kNotableHeat = 0.15F;
  row_height_ = row_height;
  ticks_.clear();
  for (const present::LineHeat& heat : annotations.heat) {
    if (heat.intensity >= kNotableHeat) ticks_.push_back({.row = rows.row_of(heat.line_index)});
  }
  std::size_t line = 0;
  for (const present::Mark& mark : annotations.marks) {
    if (mark.tone < present::Tone::Warning || mark.tone > present::Tone::Deopt) continue;
    while (line + 1 < text.line_count() && text.line_start(line + 1) <= mark.begin) ++line;
    ticks_.push_back({.row = rows.row_of(line), .tone = mark.tone});
  }
  drawn_ = {};
  update();
}

void MarkBar::draw_ticks(double pixels_per_row) {
  using enum present::Tone;
  drawn_ = QPixmap(size() * devicePixelRatioF());
  drawn_.setDevicePixelRatio(devicePixelRatioF());
  drawn_.fill(Qt::transparent);
  drawn_scale_ = pixels_per_row;
  drawn_dark_ = theme().is_dark();
  QPainter painter(&drawn_);
  // The worst is drawn last. Heat and deopts have the left lane, the states of sites the right one.
  for (const present::Tone tone : {Neutral, Deopt, Warning, Bad}) {
    const QColor colour = tone == Neutral ? theme().tint(Role::Heat, 0.6) : theme().colour(tone);
    const bool left = tone == Neutral || tone == Deopt;
    int last_y = -1;
    for (const Tick& tick : ticks_) {
      const int y = static_cast<int>((static_cast<double>(tick.row) + 0.5) * pixels_per_row);
      if (tick.tone == tone && std::exchange(last_y, y) != y)
        painter.fillRect(left ? 3 : 8, y - 1, left ? 3 : 4, 3, colour);
    }
  }
}

void MarkBar::paintEvent(QPaintEvent* event) {
  const double pixels_per_row = static_cast<double>(height()) * row_height_ / std::max(1, maximum() + pageStep());
  if (drawn_.size() != size() * devicePixelRatioF() || drawn_scale_ != pixels_per_row ||
      drawn_dark_ != theme().is_dark()) {
    draw_ticks(pixels_per_row);
  }
  {
    QPainter painter(this);
    painter.setOpacity(0.75);
    painter.drawPixmap(0, 0, drawn_);
  }
  if (maximum() > 0) QScrollBar::paintEvent(event);
}

}  // namespace jitlens::views
