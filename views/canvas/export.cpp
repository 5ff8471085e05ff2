#include "views/canvas/export.h"

#include <QBuffer>
#include <QImage>
#include <QSvgGenerator>

#include <cmath>

#include "views/canvas/legend.h"
#include "views/canvas/painting.h"
#include "views/shared/saving.h"

namespace jitlens::views {
namespace {

constexpr double kExportMargin = 20;
constexpr double kPngSide = 32000;
constexpr double kPngPixels = 48e6;

bool is_svg(const QString& path) {
  return path.endsWith(".svg", Qt::CaseInsensitive);
}

void paint_page(QPaintDevice& device, const Picture& picture, const Emphasis& emphasis, const Inks& inks, QSizeF page,
                double scale) {
  QPainter painter(&device);
  painter.fillRect(QRectF(QPointF(), page * scale + QSizeF(1, 1)), inks.paper);
  painter.scale(scale, scale);
  painter.translate(kExportMargin, kExportMargin);
  paint_legend(painter, picture, inks, {0, 0});
  painter.translate(0, kLegendHeight + kExportMargin);
  paint_picture(painter, picture, emphasis, inks, picture.bounds());
}

}  // namespace

Result<> check_picture_name(const QString& path) {
  if (is_svg(path) || path.endsWith(".png", Qt::CaseInsensitive)) return {};
  return fail("{} cannot be written: the name of a picture must end in .svg or .png.", path.toStdString());
}

Result<> export_picture(const Picture& picture, const Emphasis& emphasis, const Inks& inks, const QString& path) {
  if (Result<> named = check_picture_name(path); !named) return named;
  const QSizeF page(std::max<double>(picture.bounds().width(), legend_width(picture, inks)) + 2 * kExportMargin,
                    picture.bounds().height() + kLegendHeight + 3 * kExportMargin);
  QBuffer bytes;
  if (is_svg(path)) {
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setResolution(96);
    svg.setSize(page.toSize());
    svg.setViewBox(QRectF(QPointF(), page));
    svg.setTitle("jitlens");
    paint_page(svg, picture, emphasis, inks, page, 1);
  } else {
    const double scale = std::min(
        {2., kPngSide / page.width(), kPngSide / page.height(), std::sqrt(kPngPixels / page.width() / page.height())});
    QImage image((page * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    if (!image.isNull()) paint_page(image, picture, emphasis, inks, page, scale);
    if (!image.save(&bytes, "PNG"))
      return fail("There is not enough memory for {}. Export SVG instead.", path.toStdString());
  }
  return save_file(path, std::string_view(bytes.data().constData(), static_cast<std::size_t>(bytes.data().size())));
}

}  // namespace jitlens::views
