#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

class ThemedIconEngine : public QIconEngine {
 public:
  ThemedIconEngine(QString name, Role role) : name_(std::move(name)), role_(role) {}

  QIconEngine* clone() const override { return new ThemedIconEngine(name_, role_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    const QString colour =
        (mode == QIcon::Disabled ? theme().blended(theme().colour(Role::Faint), 0.6) : theme().colour(role_)).name();
    const QString key = QString("jitlens/%1/%2/%3x%4").arg(name_, colour).arg(size.width()).arg(size.height());
    QPixmap drawn;
    if (QPixmapCache::find(key, &drawn) || size.isEmpty()) return drawn;
    drawn = QPixmap(size);
    drawn.fill(Qt::transparent);
    if (QFile file(":/icons/" + name_ + ".svg"); file.open(QFile::ReadOnly)) {
      QPainter painter(&drawn);
      QSvgRenderer renderer(file.readAll().replace("currentColor", colour.toLatin1()));
      renderer.setAspectRatioMode(Qt::KeepAspectRatio);
      renderer.render(&painter);
    } else {
      qWarning("There is no icon named %s", qPrintable(name_));
    }
    QPixmapCache::insert(key, drawn);
    return drawn;
  }

 private:
  QString name_;
  Role role_;
};

}  // namespace

QIcon icon(const QString& name, Role role) {
  return name.isEmpty() ? QIcon() : QIcon(new ThemedIconEngine(name, role));
}

QIcon icon(present::Tone tone) {
  constexpr std::array kNames{"", "", "circle-check", "triangle-alert", "octagon-alert", "zap-off", "info"};
  return icon(kNames.at(static_cast<std::size_t>(tone)), role_of(tone));
}

}  // namespace jitlens::views
