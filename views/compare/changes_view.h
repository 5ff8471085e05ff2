#pragma once

#include <QWidget>

#include <memory>

#include "core/present/compare/changes.h"
#include "views/shared/context.h"

namespace jitlens::views {

/// A comparison as it is shown, made off the UI thread.
struct Changes {
  std::shared_ptr<const analysis::Comparison> comparison;
  present::Card card;
  std::vector<present::ChangeList> lists;
};

/// The verdict of a comparison, over a tab for each kind of change.
class ChangesView : public QWidget {
  Q_OBJECT

 public:
  /// Opens on the tab `wanted_tab`, or else on the first that has rows.
  ChangesView(Host& host, Changes changes, std::optional<int> wanted_tab);

  const Changes& changes() const { return changes_; }

  /// Both are places in the later run.
  Q_SIGNAL void place_chosen(const jitlens::Place& place);
  Q_SIGNAL void place_activated(const jitlens::Place& place);
  Q_SIGNAL void tab_chosen(int index);

 private:
  QWidget* make_list(Host& host, const present::ChangeList& changes);

  Changes changes_;
};

}  // namespace jitlens::views
