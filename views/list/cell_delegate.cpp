#include "views/list/cell_delegate.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTableView>
#include <QToolTip>

#include "core/base/wording.h"
#include "views/shared/long_names.h"
#include "views/shared/strings.h"
#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

constexpr int kCellPadding = 6;
constexpr int kRowPadding = 5;
constexpr int kFirstCellInset = 5;
constexpr int kCellIcon = 14;
constexpr int kCellIconGap = 5;
constexpr int kTreeStep = 16;
constexpr int kShareBarWidth = 52;

QRect icon_box(int left, const QRect& row) {
  return {left, row.top() + (row.height() - kCellIcon) / 2, kCellIcon, kCellIcon};
}

void paint_share_bar(QPainter& painter, const QRect& cell, double share) {
  QRectF bar = cell.adjusted(-3, 4, 3, -4);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  bar.setWidth(bar.width() * std::clamp(share, 0.0, 1.0));
  painter.setBrush(theme().tint(Role::Heat, 0.27));
  painter.drawRoundedRect(bar, 3, 3);
}

}  // namespace

CellDelegate::CellDelegate(const TableModel& model, QTableView& view)
    : QStyledItemDelegate(&view), model_(model), view_(view), name_font_(theme().inline_code_font()) {}

int CellDelegate::row_height() const {
  return QFontMetrics(theme().text_font()).height() + 2 * kRowPadding;
}

bool CellDelegate::is_wrapped(const QModelIndex& index) const {
  return index.column() == model_.main_column() && model_.has_sentences() && !model_.line(index.row()).heading &&
         index.data().toString().contains(' ');
}

// Equal sentences would look alike without the name that the pane has no column for.
QString CellDelegate::name_below(const QModelIndex& index) const {
  for (int column = index.column() + 1; column < model_.columnCount(); ++column) {
    if (model_.column(column).look == present::Look::Name)
      return view_.isColumnHidden(column) ? index.siblingAtColumn(column).data().toString() : QString();
  }
  return {};
}

int CellDelegate::height_for(const QModelIndex& index) const {
  if (!is_wrapped(index)) return row_height();
  const int sign = tone_at(index) > present::Tone::Muted ? kCellIcon + kCellIconGap : 0;
  const QRect room(0, 0, view_.columnWidth(index.column()) - 2 * kCellPadding - indent_of(index) - sign, 0);
  const QFontMetrics metrics(theme().text_font());
  const QString text = index.data().toString();
  const int below = name_below(index).isEmpty() ? 0 : QFontMetrics(name_font_).height();
  if (metrics.horizontalAdvance(text) <= room.width()) return row_height() + below;
  return metrics.boundingRect(room, Qt::TextWordWrap, with_break_hints(text)).height() + 2 * kRowPadding + below;
}

const QFont& CellDelegate::font_of(int column) const {
  return model_.column(column).look == present::Look::Name ? name_font_ : theme().text_font();
}

present::Tone CellDelegate::tone_at(const QModelIndex& index) const {
  const present::Column& column = model_.column(index.column());
  if (column.tone) return column.tone(model_.line(index.row()).row);
  return column.look == present::Look::Path ? present::Tone::Muted : present::Tone::Neutral;
}

bool CellDelegate::is_indented(const QModelIndex& index) const {
  return model_.arranger()->table().depth && index.column() == model_.main_column();
}

// A tree that is too deep for half its column is indented from the shallowest row in view, in smaller steps if need be.
int CellDelegate::indent_of(const QModelIndex& index) const {
  const int inset = index.column() == 0 ? kFirstCellInset : 0;
  if (!is_indented(index)) return inset;
  const auto depth_of = [this](int row) { return static_cast<double>(model_.line(row).depth); };
  double least = depth_of(index.row());
  double most = least;
  const int last = view_.rowAt(view_.viewport()->height() - 1);
  for (int row = std::max(view_.rowAt(0), 0); row <= (last < 0 ? model_.rowCount() - 1 : last); ++row) {
    least = std::min(least, depth_of(row));
    most = std::max(most, depth_of(row));
  }
  const double room = view_.columnWidth(index.column()) / 2.0;
  if (most * kTreeStep <= room) least = 0;
  const double step = std::min<double>(kTreeStep, room / std::max(most - least, 1.0));
  return inset + kTreeStep + static_cast<int>((depth_of(index.row()) - least) * step);
}

QRect CellDelegate::arrow_rect(const QRect& cell, const QModelIndex& index) const {
  const ListLine& line = model_.line(index.row());
  if (line.heading) return cell;
  if (line.descendants == 0 || index.column() != model_.main_column()) return {};
  return {cell.left() + kCellPadding + indent_of(index) - kTreeStep - 2, cell.top(), kTreeStep + 2, cell.height()};
}

void CellDelegate::paint_arrow(QPainter& painter, const QRect& rect, int line) const {
  icon(model_.is_folded(line) ? "chevron-right" : "chevron-down").paint(&painter, icon_box(rect.left(), rect));
}

// A heading runs across the row: each cell draws its own part of it.
void CellDelegate::paint_heading(QPainter& painter, const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const {
  QRect row = option.rect;
  row.setLeft(kCellPadding);
  row.setRight(option.widget->width());
  paint_arrow(painter, row, index.row());
  row.setLeft(row.left() + kCellIcon + kCellIconGap);
  QRect used;
  painter.setFont(theme().font(0.95, QFont::DemiBold));
  painter.setPen(theme().colour(Role::Text));
  painter.drawText(row, Qt::AlignVCenter | Qt::TextSingleLine, index.siblingAtColumn(0).data().toString(), &used);
  row.setLeft(used.right() + 2 * kCellIconGap);
  painter.setFont(theme().font(0.95));
  painter.setPen(theme().colour(Role::Muted));
  painter.drawText(row, Qt::AlignVCenter, to_qt(grouped(model_.line(index.row()).descendants)));
}

void CellDelegate::paint_sentence(QPainter& painter, const QRect& room, const QString& text,
                                  const QString& name) const {
  painter.drawText(room, Qt::TextWordWrap | Qt::TextDontClip, with_break_hints(text));
  if (name.isEmpty()) return;
  painter.setFont(name_font_);
  painter.setPen(theme().colour(Role::Muted));
  painter.drawText(room, Qt::AlignBottom | Qt::TextSingleLine, elided_name(painter.fontMetrics(), name, room.width()));
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
  const ListLine& line = model_.line(index.row());
  const Role ground = option.state.testFlag(QStyle::State_Selected) ? Role::Selection
                      : index.row() == hovered_                     ? Role::Hover
                      : line.heading                                ? Role::Window
                                                                    : Role::Surface;
  painter->save();
  painter->setClipRect(option.rect, Qt::IntersectClip);
  painter->fillRect(option.rect, theme().colour(ground));
  if (index.column() == 0 && ground == Role::Selection && option.widget->hasFocus()) {
    painter->fillRect(QRect(option.rect.topLeft(), QSize(2, option.rect.height())), theme().colour(Role::Accent));
  }
  if (line.heading) {
    paint_heading(*painter, option, index);
    painter->restore();
    return;
  }
  if (const QRect arrow = arrow_rect(option.rect, index); !arrow.isEmpty()) paint_arrow(*painter, arrow, index.row());

  const present::Column& column = model_.column(index.column());
  const present::Tone tone = tone_at(index);
  const QString text = index.data().toString();
  QRect room = option.rect.adjusted(kCellPadding + indent_of(index), 0, -kCellPadding, 0);
  room.setHeight(row_height());
  if (column.look == present::Look::Share && !text.isEmpty()) {
    const double share = column.value(line.row).number().value_or(0);
    paint_share_bar(*painter, room, share / model_.arranger()->largest_share(index.column()));
  }
  painter->setFont(font_of(index.column()));
  if (const QIcon sign = icon(tone); !sign.isNull() && !text.isEmpty()) {
    const int before_number = room.right() - painter->fontMetrics().horizontalAdvance(text) - kCellIcon - kCellIconGap;
    sign.paint(painter, icon_box(column.is_numeric() ? std::max(before_number, room.left()) : room.left(), room));
    room.setLeft(room.left() + kCellIcon + kCellIconGap);
  }
  // A whole column of names in colour is hard to read, and their icons say enough.
  const bool is_main = index.column() == model_.main_column();
  painter->setPen(theme().colour(tone == present::Tone::Muted || !is_main ? tone : present::Tone::Neutral));
  if (is_wrapped(index)) {
    room.setHeight(option.rect.height());
    paint_sentence(*painter, room.adjusted(0, kRowPadding, 0, -kRowPadding), text, name_below(index));
  } else {
    const QFontMetrics metrics = painter->fontMetrics();
    const Qt::TextElideMode cut = column.look == present::Look::Path ? Qt::ElideLeft : Qt::ElideRight;
    painter->drawText(room,
                      Qt::AlignVCenter | Qt::TextSingleLine | (column.is_numeric() ? Qt::AlignRight : Qt::AlignLeft),
                      column.look == present::Look::Name || is_main ? elided_name(metrics, text, room.width())
                                                                    : metrics.elidedText(text, cut, room.width()));
  }
  painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
  if (model_.line(index.row()).heading) return {0, row_height()};
  int width = QFontMetrics(font_of(index.column())).horizontalAdvance(index.data().toString()) + 2;
  if (model_.column(index.column()).look == present::Look::Share) width = std::max(width, kShareBarWidth - 6);
  if (tone_at(index) > present::Tone::Muted) width += kCellIcon + kCellIconGap;
  constexpr std::uint32_t kDeepestMeasured = 12;
  if (is_indented(index))
    width += kTreeStep * static_cast<int>(std::min(model_.line(index.row()).depth, kDeepestMeasured) + 1);
  return {width + (index.column() == 0 ? kFirstCellInset : 0) + 2 * kCellPadding, row_height()};
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                             const QModelIndex& index) {
  // What the pane has no room for: the rest of this cell, and the columns that are left out.
  QStringList lines;
  if (index.isValid() && !is_wrapped(index) && sizeHint(option, index).width() > option.rect.width())
    lines << index.data().toString();
  for (int column = 0; index.isValid() && column < model_.columnCount(); ++column) {
    const QString text = index.siblingAtColumn(column).data().toString();
    if (!view_.isColumnHidden(column) || text.isEmpty()) continue;
    lines << to_qt(model_.column(column).title) + ": " + text;
  }
  QToolTip::showText(event->globalPos(), plain_tooltip(lines.join('\n')), view->viewport(), option.rect);
  return true;
}

}  // namespace jitlens::views
