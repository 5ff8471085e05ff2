#include "views/list/rows_view.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include <numeric>

#include "views/list/cell_delegate.h"
#include "views/shared/theme.h"

namespace jitlens::views {
namespace {

// The style sheet's header sets room aside for a sort arrow in every column, and clips the titles for it.
class ColumnHeads : public QHeaderView {
 public:
  ColumnHeads() : QHeaderView(Qt::Horizontal) {
    setFont(theme().font(0.925));
    setSectionsClickable(true);
    setMinimumSectionSize(16);
    setFixedHeight(fontMetrics().height() + 12);
  }

 protected:
  void paintSection(QPainter* painter, const QRect& rect, int column) const override {
    const bool sorted = isSortIndicatorShown() && sortIndicatorSection() == column;
    const int alignment = model()->headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
    QRect used;
    painter->fillRect(rect, theme().colour(Role::Surface));
    painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), theme().colour(Role::Border));
    painter->setFont(theme().font(0.925));
    painter->setPen(theme().colour(sorted ? Role::Text : Role::Muted));
    painter->drawText(rect.adjusted(column == 0 ? 11 : 6, 0, -6, 0), alignment | Qt::TextSingleLine,
                      model()->headerData(column, Qt::Horizontal).toString(), &used);
    if (!sorted) return;
    icon(sortIndicatorOrder() == Qt::AscendingOrder ? "chevron-up" : "chevron-down", Role::Accent)
        .paint(painter, QRect(used.center().x() - 5, rect.top() - 1, 11, 11));
  }
};

}  // namespace

RowsView::RowsView(TableModel& model) : model_(model), cells_(new CellDelegate(model, *this)) {
  setHorizontalHeader(new ColumnHeads);
  setModel(&model);
  setItemDelegate(cells_);
  setShowGrid(false);
  setWordWrap(false);
  setTabKeyNavigation(false);
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  setEditTriggers(NoEditTriggers);
  setHorizontalScrollMode(ScrollPerPixel);
  setContextMenuPolicy(Qt::CustomContextMenu);
  viewport()->setAttribute(Qt::WA_Hover);
  verticalHeader()->hide();
  verticalHeader()->setMinimumSectionSize(1);
  verticalHeader()->setDefaultSectionSize(cells_->row_height());
  connect(&model, &QAbstractItemModel::modelReset, this, &RowsView::fit_columns);
  connect(&model, &QAbstractItemModel::rowsInserted, this, &RowsView::fit_rows);
  connect(&model, &QAbstractItemModel::rowsRemoved, this, &RowsView::fit_rows);
  connect(&model, &QAbstractItemModel::dataChanged, viewport(), qOverload<>(&QWidget::update));
  // A width that the user has dragged stays.
  connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column, int /*before*/, int width) {
    if (fitting_ || !horizontalHeader()->underMouse() || column >= std::ssize(widths_)) return;
    widths_[column] = {.least = width, .usual = width, .wanted = width};
    dragged_ = true;
    fit_rows();
  });
}

void RowsView::measure_columns() {
  constexpr int kSampledRows = 40;
  constexpr int kHeaderPadding = 19;
  // Beside a sentence, a name only has to tell the rows apart.
  const int narrowest_text = fontMetrics().averageCharWidth() * (model_.has_sentences() ? 15 : 20);
  const int widest_text = fontMetrics().averageCharWidth() * 70;
  widths_.clear();
  dragged_ = false;
  for (int column = 0; column < model_.columnCount(); ++column) {
    if (column != model_.main_column() && model_.arranger()->is_blank(column)) {
      widths_.emplace_back();
      continue;
    }
    const QString title = model_.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    const int header = QFontMetrics(theme().font(0.925)).horizontalAdvance(title) + kHeaderPadding;
    std::vector<int> sample{header};
    // The first rows, and then some from all over.
    const int stride = std::max(1, model_.rowCount() / kSampledRows);
    for (int row = 0; row < model_.rowCount(); row += row < kSampledRows ? 1 : stride) {
      sample.push_back(
          std::clamp(cells_->sizeHint({}, model_.index(row, column)).width(), header, std::max(header, widest_text)));
    }
    std::ranges::sort(sample);
    const int wanted = sample.back();
    // A few long names must not take the room of the other columns.
    const int usual = sample[sample.size() * (column == model_.main_column() ? 80 : 92) / 100];
    const bool keeps_width = model_.column(column).is_numeric() || wanted < narrowest_text;
    const int least =
        keeps_width ? wanted : std::max(header, std::clamp(usual, narrowest_text * 2 / 3, narrowest_text));
    widths_.push_back({.least = least, .usual = usual, .wanted = wanted});
  }
  fit_columns();
}

int RowsView::least_main_width() const {
  const int main = model_.main_column();
  const Width& width = widths_[main];
  const int room = viewport()->width();
  // A name can lose its qualifier, but a sentence needs most of its words, even at the cost of the names after it.
  const int needed = is_lone_sentence()                 ? std::min(width.usual * 4 / 5, room)
                     : model_.arranger()->table().depth ? std::min(width.wanted, room * 55 / 100)
                     : model_.has_sentences()           ? std::min(width.usual, room * 40 / 100)
                                                        : std::min(width.usual, room * 46 / 100);
  return std::max(width.least, needed);
}

// It comes first, and no number stands beside it to rank it.
bool RowsView::is_lone_sentence() const {
  return model_.main_column() == 0 && model_.column(0).look != present::Look::Name &&
         !model_.arranger()->table().depth && model_.columnCount() > 1 && !model_.column(1).is_numeric();
}

// Each column gets its least width, then equal shares of what is left until it has enough. The main one takes the rest.
// Where even the least widths do not fit, the last columns are left out until the pane is wider.
void RowsView::fit_columns() {
  if (widths_.empty() || std::ssize(widths_) != model_.columnCount()) return;
  const int main = model_.main_column();
  std::vector<int> given(widths_.size());
  std::ranges::transform(widths_, given.begin(), &Width::least);
  given[main] = least_main_width();
  int spare = viewport()->width() - std::reduce(given.begin(), given.end());
  while (spare < 0 && !dragged_ && std::ssize(given) > std::max(main + 1, is_lone_sentence() ? 1 : 2)) {
    spare += given.back();
    given.pop_back();
  }
  for (const auto enough : {&Width::usual, &Width::wanted}) {
    for (int before = 0; spare > 0 && std::exchange(before, spare) != spare;) {
      for (std::size_t column = 0; column < given.size() && spare > 0; ++column) {
        if (given[column] >= widths_[column].*enough) continue;
        ++given[column];
        --spare;
      }
    }
  }
  given[main] += std::max(spare, 0);
  const QScopedValueRollback fitting(fitting_, true);
  for (int column = 0; column < std::ssize(widths_); ++column) {
    setColumnHidden(column, column >= std::ssize(given) || given[column] == 0);
    if (!isColumnHidden(column)) setColumnWidth(column, given[column]);
  }
  fit_rows();
}

void RowsView::fit_rows() {
  fitted_.assign(model_.has_sentences() ? model_.rowCount() : 0, false);
  // The last screenful decides how far the scroll bar goes.
  fit_rows_near(model_.rowCount());
  fit_rows_near(std::max(rowAt(0), 0));
}

// Measuring a sentence is slow, so rows get their heights only within a screen's reach of where the view is going.
void RowsView::fit_rows_near(int row) {
  const int reach = viewport()->height() / cells_->row_height() + 1;
  const int end = std::min({row + 2 * reach, static_cast<int>(fitted_.size()), model_.rowCount()});
  for (int near = std::max(row - reach, 0); near < end; ++near) {
    if (fitted_[near]) continue;
    fitted_[near] = true;
    setRowHeight(near, cells_->height_for(model_.index(near, model_.main_column())));
  }
}

void RowsView::scrollTo(const QModelIndex& index, ScrollHint hint) {
  if (index.isValid() && !fitted_.empty()) {
    fit_rows_near(index.row());
    // Qt would leave the scroll bar's range as it was until the next event.
    updateGeometries();
  }
  QTableView::scrollTo(index, hint);
}

// Qt would search the first column for it, row by row and unseen.
void RowsView::keyboardSearch(const QString& letters) {
  Q_EMIT typed(letters);
}

void RowsView::enter() {
  if (model_.rowCount() == 0) return;
  const int first = model_.line(0).heading && model_.rowCount() > 1 ? 1 : 0;
  setFocus();
  selectRow(first);
  Q_EMIT line_chosen(first, true);
}

void RowsView::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  fit_columns();
}

void RowsView::scrollContentsBy(int dx, int dy) {
  QTableView::scrollContentsBy(dx, dy);
  fit_rows_near(std::max(rowAt(0), 0));
  // A deep tree's indent depends on the rows in view.
  if (model_.arranger() != nullptr && model_.arranger()->table().depth) viewport()->update();
}

bool RowsView::fold_at(QPoint point) {
  const QModelIndex index = indexAt(point);
  if (!index.isValid() || !cells_->arrow_rect(visualRect(index), index).contains(point)) return false;
  model_.set_folded(index.row(), !model_.is_folded(index.row()));
  return true;
}

void RowsView::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton) return event->ignore();
  const QModelIndex index = indexAt(event->pos());
  if (!index.isValid() || (event->button() == Qt::LeftButton && fold_at(event->pos()))) return;
  QTableView::mousePressEvent(event);
  if (event->button() == Qt::LeftButton) Q_EMIT line_chosen(index.row(), false);
}

// Qt would drag the selection along, away from the row that was chosen.
void RowsView::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons() == Qt::NoButton) QTableView::mouseMoveEvent(event);
}

void RowsView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return event->ignore();
  const QModelIndex index = indexAt(event->pos());
  if (index.isValid() && !fold_at(event->pos())) Q_EMIT line_activated(index.row());
}

bool RowsView::fold_by_key(int key) {
  const int index = currentIndex().row();
  if (index < 0 || (key != Qt::Key_Left && key != Qt::Key_Right)) return false;
  const ListLine& line = model_.line(index);
  if (line.descendants > 0 && model_.is_folded(index) == (key == Qt::Key_Right)) {
    model_.set_folded(index, key == Qt::Key_Left);
    return true;
  }
  if (key == Qt::Key_Right || line.depth == 0) return false;
  int parent = index;
  while (model_.line(parent).depth >= line.depth) --parent;
  setCurrentIndex(currentIndex().siblingAtRow(parent));
  return true;
}

void RowsView::keyPressEvent(QKeyEvent* event) {
  const int before = currentIndex().row();
  const bool had_selection = selectionModel()->hasSelection();
  if (before >= 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
    Q_EMIT line_activated(before);
    return;
  }
  if (model_.rowCount() > 0 && (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)) {
    selectRow(event->key() == Qt::Key_Home ? 0 : model_.rowCount() - 1);
  } else if (event->key() == Qt::Key_Down && !had_selection && model_.rowCount() > 0) {
    selectRow(std::max(before, 0));
  } else if (!fold_by_key(event->key())) {
    QTableView::keyPressEvent(event);
  }
  const int after = currentIndex().row();
  if (selectionModel()->hasSelection() && (after != before || !had_selection)) Q_EMIT line_chosen(after, true);
}

bool RowsView::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::HoverMove) {
    cells_->set_hovered_line(rowAt(static_cast<QHoverEvent*>(event)->position().toPoint().y()));
  } else if (event->type() == QEvent::HoverLeave) {
    cells_->set_hovered_line(-1);
  }
  return QTableView::viewportEvent(event);
}

}  // namespace jitlens::views
