#pragma once

#include <QPainter>

#include "views/canvas/inks.h"
#include "views/canvas/picture.h"

// What a picture's colours mean, in one row.
namespace jitlens::views {

inline constexpr int kLegendHeight = 24;
int legend_width(const Picture& picture, const Inks& inks);
void paint_legend(QPainter& painter, const Picture& picture, const Inks& inks, QPoint top_left);

}  // namespace jitlens::views
