#pragma once

#include <QTableView>

#include "views/list/table_model.h"

namespace jitlens::views {

class CellDelegate;

/// The rows of a ListView: it folds lines, shares the width among the columns, and tells clicks from keys.
class RowsView : public QTableView {
  Q_OBJECT

 public:
  explicit RowsView(TableModel& model);

  /// Measures a sample of the rows. A blank column gets no room.
  void measure_columns();
  /// Takes the focus and chooses the first row, if there is one.
  void enter();
  void keyboardSearch(const QString& letters) override;
  void scrollTo(const QModelIndex& index, ScrollHint hint) override;

  Q_SIGNAL void line_chosen(int index, bool by_key);
  Q_SIGNAL void line_activated(int index);
  Q_SIGNAL void typed(const QString& letters);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool viewportEvent(QEvent* event) override;

 private:
  struct Width {
    int least = 0;
    int usual = 0;  ///< Enough for most rows.
    int wanted = 0;
  };

  int least_main_width() const;
  bool is_lone_sentence() const;
  void fit_columns();
  void fit_rows();
  void fit_rows_near(int row);
  bool fold_at(QPoint point);
  bool fold_by_key(int key);

  TableModel& model_;
  CellDelegate* cells_;
  std::vector<Width> widths_;
  std::vector<bool> fitted_;  // By row: whether it has its height. Empty where all rows have one line.
  bool fitting_ = false;
  bool dragged_ = false;
};

}  // namespace jitlens::views
