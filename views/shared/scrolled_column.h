#pragma once

#include <QScrollArea>
#include <QVBoxLayout>

namespace jitlens::views {

/// The contents then keep their width, and are laid out once, whether or not they need to scroll.
void keep_room_for_scroll_bar(QAbstractScrollArea& area);

/// Fills `page` with a column that scrolls, is centred, and is never wider than is good to read. Returns that column.
QVBoxLayout* add_scrolled_column(QWidget& page, int max_width);

}  // namespace jitlens::views
