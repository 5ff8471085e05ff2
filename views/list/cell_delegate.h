#pragma once

#include <QStyledItemDelegate>
#include <QTableView>

#include "views/list/table_model.h"

namespace jitlens::views {

/// Draws a cell by its column's Look: code, dimmed paths, numbers, share bars, tone icons, and the tree's arrows.
class CellDelegate : public QStyledItemDelegate {
 public:
  CellDelegate(const TableModel& model, QTableView& view);

  /// Of a row with one line.
  int row_height() const;
  /// Of the row of that cell, at the width that its column has now.
  int height_for(const QModelIndex& index) const;
  void set_hovered_line(int index) { hovered_ = index; }
  /// The part of a cell that folds its line when clicked. Empty where there is none.
  QRect arrow_rect(const QRect& cell, const QModelIndex& index) const;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                 const QModelIndex& index) override;

 private:
  bool is_wrapped(const QModelIndex& index) const;
  QString name_below(const QModelIndex& index) const;
  bool is_indented(const QModelIndex& index) const;
  int indent_of(const QModelIndex& index) const;
  present::Tone tone_at(const QModelIndex& index) const;
  const QFont& font_of(int column) const;
  void paint_heading(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index) const;
  void paint_sentence(QPainter& painter, const QRect& room, const QString& text, const QString& name) const;
  void paint_arrow(QPainter& painter, const QRect& rect, int line) const;

  const TableModel& model_;
  const QTableView& view_;
  QFont name_font_;
  int hovered_ = -1;
};

}  // namespace jitlens::views
