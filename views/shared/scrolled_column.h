#pragma once

#include <QScrollArea>
#include <QVBoxLayout>

namespace jitlens::views {

/// Fills `page` with a column that scrolls, is centred, and is never wider than is good to read. Returns that column.
QVBoxLayout* add_scrolled_column(QWidget& page, int max_width);

}  // namespace jitlens::views
