#pragma once

#include <QTextDocument>

#include <vector>

#include "core/present/data/card.h"

namespace jitlens::views {

struct CardLayout {
  bool brief = false;  ///< For a hover: fewer sections, and fewer rows of each.
  double pixel_ratio = 1;
};

/// Fills an empty document through QTextCursor, so that no text is ever parsed as markup. A link's href is its index
/// in the result.
std::vector<Place> write_card(const present::Card& card, const CardLayout& layout, QTextDocument& document);

}  // namespace jitlens::views
