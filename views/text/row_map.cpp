#include "views/text/row_map.h"

#include <algorithm>

namespace jitlens::views {

RowMap::RowMap(std::size_t line_count, std::vector<Fold> folds) : line_count_(line_count), folds_(std::move(folds)) {
  std::erase_if(folds_, [&](const Fold& fold) { return fold.last < fold.first || fold.last >= line_count; });
  count_hidden();
}

void RowMap::count_hidden() {
  hidden_before_.assign(1, 0);
  for (const Fold& fold : folds_) {
    hidden_before_.push_back(hidden_before_.back() + (fold.folded ? fold.last - fold.first : 0));
  }
}

std::size_t RowMap::folds_up_to(std::size_t line) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(folds_, line, {}, &Fold::first) - folds_.begin());
}

const Fold* RowMap::fold_at(std::size_t line) const {
  const std::size_t count = folds_up_to(line);
  return count > 0 && line <= folds_[count - 1].last ? &folds_[count - 1] : nullptr;
}

bool RowMap::is_folded(std::size_t line) const {
  const Fold* fold = fold_at(line);
  return fold != nullptr && fold->folded;
}

void RowMap::set_folded(std::size_t line, bool folded) {
  if (fold_at(line) == nullptr) return;
  folds_[folds_up_to(line) - 1].folded = folded;
  count_hidden();
}

std::size_t RowMap::row_of(std::size_t line) const {
  const std::size_t count = folds_up_to(line);
  return is_folded(line) ? folds_[count - 1].first - hidden_before_[count - 1] : line - hidden_before_[count];
}

std::size_t RowMap::line_of(std::size_t row) const {
  const auto after = std::ranges::partition_point(folds_, [&](const Fold& fold) {
    return fold.first - hidden_before_[static_cast<std::size_t>(&fold - folds_.data())] < row;
  });
  return row + hidden_before_[static_cast<std::size_t>(after - folds_.begin())];
}

}  // namespace jitlens::views
