#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace jitlens::views {

/// Lines that can be shown as one row, which then reads `label`. Folds are sorted and do not overlap.
struct Fold {
  std::uint32_t first = 0;  ///< Line indices, both included.
  std::uint32_t last = 0;
  std::string label;  ///< "Prologue · 6 lines"
  bool folded = true;
};

/// Converts between the lines of a text and the rows that are left of them after folding.
class RowMap {
 public:
  explicit RowMap(std::size_t line_count = 0, std::vector<Fold> folds = {});

  std::size_t row_count() const { return line_count_ - hidden_before_.back(); }
  /// A folded line is on the row of its fold.
  std::size_t row_of(std::size_t line) const;
  /// The first line on that row.
  std::size_t line_of(std::size_t row) const;

  const std::vector<Fold>& folds() const { return folds_; }
  /// The fold that the line is in, folded or not. Null for none.
  const Fold* fold_at(std::size_t line) const;
  bool is_folded(std::size_t line) const;
  void set_folded(std::size_t line, bool folded);

 private:
  void count_hidden();
  /// How many folds start at or before the line.
  std::size_t folds_up_to(std::size_t line) const;

  std::size_t line_count_;
  std::vector<Fold> folds_;
  std::vector<std::size_t> hidden_before_;  // For each fold, and for the end.
};

}  // namespace jitlens::views
