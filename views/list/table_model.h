#pragma once

#include <QAbstractTableModel>

#include <memory>
#include <set>

#include "views/list/arrangement.h"

namespace jitlens::views {

/// Any present::Table as a flat Qt model. Trees and groups are lines that fold, which costs nothing for each row.
class TableModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  /// What was folded stays so if `arranger` is the same, unless `unfold`.
  void show(std::shared_ptr<const Arranger> arranger, Arrangement arrangement, bool unfold);

  /// Null until show().
  const Arranger* arranger() const { return arranger_.get(); }
  const Arrangement& arrangement() const { return arrangement_; }
  const ListLine& line(int index) const { return arrangement_.lines[visible_[static_cast<std::size_t>(index)]]; }
  const present::Column& column(int index) const { return *arranger_->columns()[static_cast<std::size_t>(index)]; }
  /// The column that says what a row is. It gets the most room, and a tree indents it.
  int main_column() const;
  /// Whether the main column holds sentences, which get as many lines as they need.
  bool has_sentences() const;

  bool is_folded(int index) const { return folded_.contains(key_of(line(index))); }
  void set_folded(int index, bool folded);
  /// Folds every row at that depth or deeper.
  void fold_from(std::uint32_t depth);
  /// Unfolds what hides a row of the table and returns its index here; -1 if the filter hides it.
  int reveal(std::size_t row);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  using Key = std::pair<std::uint32_t, bool>;
  static Key key_of(const ListLine& line) { return {line.row, line.heading}; }
  std::vector<std::uint32_t> unfolded_lines() const;

  std::shared_ptr<const Arranger> arranger_;
  Arrangement arrangement_;
  std::vector<std::uint32_t> visible_;
  std::set<Key> folded_;
};

}  // namespace jitlens::views
