#include <QMenu>

#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "tests/views/window/fixtures.h"

namespace jitlens::test {
namespace {

using testing::HasSubstr;

TEST(ListTabs, ThoseThatDoNotFitAreInAMenuAndTheChosenOneShows) {
  WindowDriver driver({project_path("resources/examples/java")});
  const auto tabs = [&] {
    QStringList titles;
    for (const QToolButton* tab : visible_parts<QToolButton>(*driver.main_window().workspace().lists())) {
      if (tab->isCheckable() && tab->y() == 0) titles << tab->text();
    }
    return titles;
  };
  QStringList all = tabs();
  const QList<QAction*> more = driver.main_window().workspace().lists()->findChild<QMenu*>()->actions();
  for (const QAction* action : more) all << action->text();
  ASSERT_EQ(all, driver.list_titles());
  ASSERT_FALSE(more.isEmpty());
  more.back()->trigger();
  settle();
  EXPECT_EQ(tabs().back(), all.back());
  EXPECT_NO_THROW(find_visible<views::ListView>(driver.window(), all.back()));
}

TEST(Scope, DependenciesCanBeHidden) {
  const ScratchFolder folder;
  create_directory(folder.path() / "node_modules");
  folder.write("node_modules/prices.js", kTwoShapes);
  WindowDriver driver({record_script(folder, "app.js", "require('prices');")});
  views::ListView& sites = driver.list("Sites");
  EXPECT_THAT(lines_of(sites), testing::Contains(HasSubstr("item.price")));
  driver.click_button("Hide dependencies");
  EXPECT_THAT(lines_of(sites), testing::Not(testing::Contains(HasSubstr("item.price"))));
}

}  // namespace
}  // namespace jitlens::test
