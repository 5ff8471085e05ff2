#include "views/graph/side_panel.h"

#include "core/base/wording.h"
#include "views/shared/strings.h"

namespace jitlens::views {
namespace {

constexpr std::array kSideTitles{"Loops", "Result", "Changes", "History", "Found"};

}  // namespace

SidePanel::SidePanel(Context& context) {
  for (std::size_t index = 0; index < lists_.size(); ++index) {
    lists_[index] = new ListView(context);
    lists_[index]->setObjectName(kSideTitles[index]);
    setTabVisible(addTab(lists_[index], kSideTitles[index]), index == 0);
  }
  list(Tab::Loops).set_navigates(false);
}

void SidePanel::show_table(Tab tab, std::optional<present::Table> table, std::optional<std::size_t> count) {
  const auto index = static_cast<int>(tab);
  const bool appears = table && !isTabVisible(index);
  setTabVisible(index, table.has_value());
  if (!table) return;
  setTabText(index,
             kSideTitles[index] + (" " + to_qt(grouped(static_cast<std::int64_t>(count.value_or(table->row_count))))));
  list(tab).set_table(std::move(*table));
  if (appears) setCurrentIndex(index);
}

void SidePanel::select_place(const Place& place) {
  for (const Tab tab : {Tab::Result, Tab::Changes, Tab::History, Tab::Found}) {
    if (isTabVisible(static_cast<int>(tab))) list(tab).select_place(place);
  }
}

}  // namespace jitlens::views
