#pragma once

#include <QString>

#include "core/base/result.h"
#include "views/canvas/inks.h"
#include "views/canvas/picture.h"

namespace jitlens::views {

/// Refuses a name that ends in neither .svg nor .png.
Result<> check_picture_name(const QString& path);
/// Writes all of the picture with its legend. A PNG of a huge picture is scaled down. Needs a QApplication.
Result<> export_picture(const Picture& picture, const Emphasis& emphasis, const Inks& inks, const QString& path);

}  // namespace jitlens::views
