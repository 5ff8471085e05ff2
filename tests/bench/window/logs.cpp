#include <QTableView>
#include <QWindow>

#include "app/window/main_window.h"
#include "app/window/workspace.h"
#include "tests/bench/window/timing.h"
#include "tests/views/support/window_driver.h"

namespace jitlens::test {
namespace {

constexpr int kRowsClicked = 20;  // All in view.

// The second list has the functions or methods, hottest first.
QTableView& hot_functions(WindowDriver& driver) {
  driver.press(QKeySequence("Alt+PgDown"));
  return driver.main_window().workspace().lists()->current_list()->rows();
}

void press_row(QTableView& rows, int row) {
  const QPoint cell = rows.visualRect(rows.model()->index(row % rows.model()->rowCount(), 0)).center();
  QTest::mouseClick(rows.window()->windowHandle(), Qt::LeftButton, {}, rows.viewport()->mapTo(rows.window(), cell));
}

// Until the card has changed and the source, where there is one, has its text.
void time_clicks(benchmark::State& state, WindowDriver& driver, QTableView& rows) {
  auto* details = driver.window().findChild<views::CardView*>("details");
  bool has_card = false;
  const QObject listener;
  QObject::connect(details, &QTextEdit::textChanged, &listener, [&] { has_card = true; });
  const auto shown = [&] {
    const auto* view = driver.current_page().findChild<views::TextView*>();
    return has_card && (view == nullptr || !view->isVisible() || !view->text().text().empty());
  };
  time_interaction(
      state,
      [&](int row) {
        has_card = false;
        press_row(rows, row);
      },
      shown);
}

// Space shows the card that the pointer would, but without the wait that tells resting from passing.
void time_hovers(benchmark::State& state, WindowDriver& driver, const QString& picture) {
  press_row(hot_functions(driver), 0);
  settle();
  auto* view = driver.current_page().findChild<views::TextView*>();
  if (view == nullptr || view->annotations().marks.empty()) return state.SkipWithError("The source has no marks.");
  const std::vector<present::Mark>& marks = view->annotations().marks;
  const auto first = std::ranges::lower_bound(marks, view->caret(), {}, &present::Mark::begin) - marks.begin();
  time_interaction(
      state,
      [&](int turn) {
        view->go_to_byte(marks[(first + turn) % marks.size()].begin);
        // A scroll bar that comes or goes with the jump would close the card.
        QCoreApplication::processEvents();
        QTest::keyClick(view, Qt::Key_Space);
      },
      [&] { return driver.hover_card() != nullptr; });

  driver.press(Qt::Key_Escape);
  const auto bad = std::ranges::find(marks.begin() + first, marks.end(), present::Tone::Bad, &present::Mark::tone);
  if (bad == marks.end()) return;
  views::CardView& card = driver.hover(*view, bad->begin);
  driver.screenshot(picture + "-hover");
  if (card.reveal_link([](const Place& place) { return std::holds_alternative<ShapeId>(place); }).isEmpty()) return;
  click_link<ShapeId>(card);
  driver.screenshot(picture + "-shape");
}

}  // namespace

void add_log_benchmarks(const std::string& log) {
  const std::string name = std::filesystem::path(log).filename();
  add_interaction(name + "/open", 1, [=](benchmark::State& state) {
    WindowDriver driver;
    time_interaction(state, [&](int) { driver.main_window().open({.paths = {log}}); });
    driver.screenshot(QString::fromStdString(name + "-overview"));
  });
  add_interaction(name + "/click_function", kRowsClicked, [=](benchmark::State& state) {
    WindowDriver driver({log});
    time_clicks(state, driver, hot_functions(driver));
  });
  add_interaction(name + "/hover", 40, [=](benchmark::State& state) {
    WindowDriver driver({log});
    time_hovers(state, driver, QString::fromStdString(name));
  });
  add_interaction(name + "/next_list", 5, [=](benchmark::State& state) {
    WindowDriver driver({log});
    time_interaction(state, [&](int) { driver.main_window().workspace().lists()->step(1); });
  });
  add_interaction(name + "/go_to", 8, [=](benchmark::State& state) {
    WindowDriver driver({log});
    time_interaction(state, [&](int turn) {
      turn == 0 ? driver.press(QKeySequence("Ctrl+P")) : driver.type(QString("gettype").at(turn - 1));
    });
  });
}

}  // namespace jitlens::test
