#pragma once

#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace jitlens::views {

/// The part of an axis from 0 to length() that is in view. A fraction is a position across the view, from 0 to 1.
class AxisWindow {
 public:
  /// `narrowest` is how far it zooms in.
  explicit AxisWindow(double length = 1, double narrowest = 1)
      : length_(std::max(length, 1.0)), narrowest_(std::min(narrowest, length_)), width_(length_) {}

  double length() const { return length_; }
  double begin() const { return begin_; }
  double width() const { return width_; }
  double end() const { return begin_ + width_; }
  bool is_zoomed() const { return width_ < length_; }
  double at(double fraction) const { return begin_ + fraction * width_; }
  double fraction_of(double point) const { return (point - begin_) / width_; }

  void show(double begin, double width) {
    // Zooming in and out again must end at the whole, whatever the rounding.
    width_ = width > 0.9999 * length_ ? length_ : std::max(width, narrowest_);
    begin_ = std::clamp(begin, 0.0, length_ - width_);
  }
  void show_all() { show(0, length_); }
  void pan(double fraction) { show(at(fraction), width_); }
  /// The point at `fraction` stays where it is.
  void zoom(double factor, double fraction) {
    const double width = std::clamp(width_ / factor, narrowest_, length_);
    show(at(fraction) - fraction * width, width);
  }
  void zoom(const QWheelEvent& wheel, double fraction) { zoom(std::pow(1.003, wheel.angleDelta().y()), fraction); }
  /// If it was turned sideways or with Shift.
  bool try_to_pan(const QWheelEvent& wheel) {
    const QPoint turn = wheel.angleDelta();
    const bool sideways = wheel.modifiers().testFlag(Qt::ShiftModifier) || std::abs(turn.x()) > std::abs(turn.y());
    if (sideways) pan(-(turn.x() + turn.y()) / 1200.0);
    return sideways;
  }

 private:
  double length_;
  double narrowest_;
  double begin_ = 0;
  double width_;
};

}  // namespace jitlens::views
