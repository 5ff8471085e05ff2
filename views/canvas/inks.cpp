#include "views/canvas/inks.h"

#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

constexpr double kDimmed = 0.2;

// A fixed-width font's characters are 0.6 of its size wide, which is what the layout allows for.
QFont picture_font(int pixels) {
  QFont font = theme().code_font();
  font.setPixelSize(pixels);
  font.setHintingPreference(QFont::PreferNoHinting);
  return font;
}

}  // namespace

QColor hue_colour(graph::Hue hue) {
  // Red, blue, teal, violet and gold, as near as the theme comes to HotSpot's own terminal colours.
  constexpr std::array<std::size_t, 6> kSeries{4, 0, 2, 3, 5, 7};
  constexpr std::array kRoles{Role::Good, Role::Warning, Role::Bad, Role::Info};
  const auto index = static_cast<std::size_t>(hue);
  return index < kSeries.size() ? theme().series(kSeries[index]) : theme().colour(kRoles[index - kSeries.size()]);
}

Inks::Inks()
    : paper(theme().colour(Role::Surface)),
      accent(theme().colour(Role::Text)),
      mark(theme().colour(Role::Match)),
      border(theme().colour(Role::Border)),
      muted(theme().colour(Role::Muted)),
      label_font(picture_font(12)),
      small_font(picture_font(9)),
      legend_font(theme().text_font()) {
  legend_font.setPixelSize(12);
  for (std::size_t index = 0; index < inks_.size(); ++index) {
    const QColor colour = hue_colour(static_cast<graph::Hue>(index / 2));
    const double strength = index % 2 == 0 ? 1 : kDimmed;
    inks_[index] = {.strong = theme().blended(colour, strength),
                    .light = theme().blended(colour, 0.5 * strength),
                    .fill = theme().blended(colour, 0.15 * strength),
                    .stub = theme().blended(colour, 0.36 * strength),
                    .text = theme().blended(theme().colour(Role::Text), std::max(strength, 0.3))};
  }
}

}  // namespace jitlens::views
