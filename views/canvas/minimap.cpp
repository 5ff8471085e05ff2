#include "views/canvas/minimap.h"

#include <QMouseEvent>

#include "views/canvas/painting.h"
#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

constexpr int kMinimapSide = 64;
constexpr int kMinimapBorder = 4;

}  // namespace

Minimap::Minimap(std::function<void(QPointF)> look_at, QWidget* parent)
    : QWidget(parent), look_at_(std::move(look_at)) {
  setObjectName("minimap");
  setCursor(Qt::PointingHandCursor);
  connect(&theme(), &Theme::changed, this, [this] { drawn_ = {}; });
  hide();
}

void Minimap::show_picture(std::shared_ptr<const Picture> picture, const Emphasis& emphasis) {
  if (picture == picture_ && emphasis.lit == emphasis_.lit && emphasis.marked == emphasis_.marked) return;
  picture_ = std::move(picture);
  emphasis_ = {.lit = emphasis.lit, .marked = emphasis.marked};
  drawn_ = {};
  update();
}

void Minimap::show_view(const QRectF& view, QSize room) {
  view_ = view;
  const bool needed = picture_ && !picture_->bounds().isEmpty() && !view.contains(picture_->bounds());
  if (needed)
    resize(
        picture_->bounds().size().scaled(room, Qt::KeepAspectRatio).toSize().expandedTo({kMinimapSide, kMinimapSide}));
  setVisible(needed);
  update();
}

QTransform Minimap::to_widget() const {
  return QTransform::fromTranslate(kMinimapBorder, kMinimapBorder)
      .scale((width() - 2 * kMinimapBorder) / picture_->bounds().width(),
             (height() - 2 * kMinimapBorder) / picture_->bounds().height());
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
  if (!picture_) return;
  if (drawn_.size() != size() * devicePixelRatioF()) {
    drawn_ = QPixmap(size() * devicePixelRatioF());
    drawn_.setDevicePixelRatio(devicePixelRatioF());
    drawn_.fill(theme().colour(Role::Surface));
    QPainter small(&drawn_);
    small.setTransform(to_widget());
    paint_picture(small, *picture_, emphasis_, Inks(), picture_->bounds());
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, drawn_);
  const QRect inside = rect().adjusted(0, 0, -1, -1);
  painter.setPen(theme().colour(Role::Border));
  painter.drawRect(inside);
  painter.setPen(theme().colour(Role::Accent));
  painter.setBrush(theme().tint(Role::Accent, 0.15));
  painter.drawRect(to_widget().mapRect(view_).toAlignedRect().adjusted(-1, -1, 1, 1) & inside);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  if (picture_ && event->buttons().testFlag(Qt::LeftButton)) look_at_(to_widget().inverted().map(event->position()));
}

}  // namespace jitlens::views
