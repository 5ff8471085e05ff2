#pragma once

#include <QPixmap>
#include <QWidget>

#include <functional>
#include <memory>

#include "views/canvas/picture.h"

namespace jitlens::views {

/// All of a picture, with the part that is in view. A very tall picture is stretched sideways.
class Minimap : public QWidget {
 public:
  /// `look_at` gets the point of the picture that the user drags to.
  Minimap(std::function<void(QPointF)> look_at, QWidget* parent);

  void show_picture(std::shared_ptr<const Picture> picture, const Emphasis& emphasis);
  /// Hides it if all is in view. `room` is the most that it may take.
  void show_view(const QRectF& view, QSize room);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  QTransform to_widget() const;

  std::function<void(QPointF)> look_at_;
  std::shared_ptr<const Picture> picture_;
  Emphasis emphasis_;
  QRectF view_;
  QPixmap drawn_;
};

}  // namespace jitlens::views
