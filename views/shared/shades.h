#pragma once

#include <QColor>
#include <QWidget>

#include <vector>

#include "core/present/profile/shade.h"

namespace jitlens::views {

QColor shade_colour(present::Shade shade);
/// An opaque mix with the surface, on which text can be read.
QColor shade_fill(present::Shade shade, double strength = 0.32);

/// A row of colours with their meanings. Those that do not fit are left out.
class ShadeLegend : public QWidget {
 public:
  ShadeLegend();

  void set_keys(std::vector<present::ShadeKey> keys);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::vector<present::ShadeKey> keys_;
};

}  // namespace jitlens::views
