#include "views/help/legend.h"

#include "views/shared/controls.h"
#include "views/shared/strings.h"
#include "views/text/mark_style.h"

namespace jitlens::views {
namespace {

struct LegendEntry {
  present::Tone tone;  // Neutral stands for heat.
  const char* sample;
  const char* name;
  const char* meaning;
};

constexpr std::array<LegendEntry, 6> kLegend{{
    {present::Tone::Good, "name", "Monomorphic", "One shape or class was seen, or the call was inlined."},
    {present::Tone::Warning, "name", "Polymorphic", "A few were seen, or there is no fast path."},
    {present::Tone::Bad, "name", "Megamorphic", "Too many were seen, so each use looks it up."},
    {present::Tone::Deopt, "name", "Deopt", "Optimised code met what it had not expected, and was left."},
    {present::Tone::Muted, "name", "Nothing to act on", "It has a card too."},
    {present::Tone::Neutral, "38%", "Heat", "In the gutter: a line's share of the time, or else how often it ran."},
}};

class MarkSample : public QWidget {
 public:
  explicit MarkSample(const LegendEntry& entry) : entry_(entry) {
    setFont(entry.tone == present::Tone::Neutral ? theme().font(0.9) : theme().code_font());
    const QFontMetrics code(theme().code_font());
    setFixedSize(code.horizontalAdvance("name") + 10, code.height() + 5);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    const QRect text = rect().adjusted(3, 1, -3, -1);
    if (entry_.tone == present::Tone::Neutral) {
      painter.fillRect(text, theme().tint(Role::Heat, 0.35));
    } else {
      paint_mark(painter, text, entry_.tone);
    }
    painter.drawText(text, Qt::AlignCenter, entry_.sample);
  }

 private:
  const LegendEntry& entry_;
};

}  // namespace

QWidget* make_legend() {
  auto* legend = new QWidget;
  auto* grid = new QGridLayout(legend);
  grid->setContentsMargins({});
  grid->setHorizontalSpacing(14);
  grid->setVerticalSpacing(12);
  grid->setColumnStretch(1, 1);
  for (int row = 0; const LegendEntry& entry : kLegend) {
    QLabel* name = plain_label(entry.name);
    name->setFont(theme().font(1, QFont::Medium));
    QLabel* meaning = plain_label(entry.meaning, "muted");
    meaning->setWordWrap(true);
    QVBoxLayout* words = tight_column();
    words->setSpacing(2);
    words->addWidget(name);
    words->addWidget(meaning);
    grid->addWidget(new MarkSample(entry), row, 0, Qt::AlignTop);
    grid->addLayout(words, row++, 1);
  }
  return legend;
}

}  // namespace jitlens::views
