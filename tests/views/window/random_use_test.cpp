#include <QAction>
#include <QApplication>
#include <QDeadlineTimer>
#include <QDialog>
#include <QThread>
#include <QTimer>
#include <QWindow>

#include <random>

#include "tests/views/support/input_kinds.h"
#include "tests/views/window/fixtures.h"

// Clicks and types at random on each kind of input. JITLENS_RANDOM_SECONDS and JITLENS_RANDOM_SEED make a longer or
// another run.
namespace jitlens::test {
namespace {

constexpr std::array kRandomKeys{
    "Down",      "Down",         "Up",           "Left",     "Right",     "Return",     "Space",      "Escape",
    "Tab",       "Home",         "End",          "PgDown",   "F3",        "F6",         "F8",         "F8",
    "Shift+F8",  "F5",           "F1",           "Ctrl+P",   "Ctrl+F",    "Ctrl+L",     "Ctrl+W",     "Ctrl+H",
    "Ctrl+A",    "Ctrl+Shift+H", "Ctrl+C",       "Alt+Left", "Alt+Right", "Alt+PgDown", "Alt+PgDown", "Ctrl+PgDown",
    "Ctrl+PgUp", "Backspace",    "Ctrl+Shift+C", "+",        "-",         "[",          "]",          "0",
    "F11",       "Ctrl+D",       "Shift+Right"};

class RandomUser {
 public:
  RandomUser(WindowDriver& driver, unsigned seed) : window_(driver.window()), random_(seed) {
    // Random words must never be run as a command, and the log has to stay open.
    for (QAction* action : window_.actions()) {
      if (QStringList({"Record", "Quit", "Close the log"}).contains(action->text())) action->disconnect();
    }
    // Some of Qt's own menus run an event loop until they are closed.
    escape_.callOnTimeout([] {
      if (QThread::currentThread()->loopLevel() == 0) return;
      for (QWidget* open : {QApplication::activePopupWidget(), QApplication::activeModalWidget()}) {
        if (open != nullptr) open->close();
      }
    });
    escape_.start(20);
  }

  void act() {
    // Qt passes these on to an open menu, whose own window may be deleted between a press and its release.
    QWindow* window = window_.windowHandle();
    const QPoint at = inside(random_point());
    const int choice = below(100);
    if (choice < 42) {
      QTest::mouseClick(window, Qt::LeftButton, choice < 3 ? Qt::ShiftModifier : Qt::NoModifier, at);
    } else if (choice < 47) {
      QTest::mouseDClick(window, Qt::LeftButton, {}, at);
    } else if (choice < 50) {
      QTest::mouseClick(window, Qt::RightButton, {}, at);
    } else if (choice < 57) {
      QTest::mouseMove(window, at);
    } else if (choice < 60) {
      drag(window_, at, inside(at + QPoint(below(300) - 150, below(100) - 50)));
    } else if (choice < 64) {
      QWheelEvent turn(at, window_.mapToGlobal(at), {}, {0, below(960) - 480}, Qt::NoButton,
                       below(2) == 0 ? Qt::ControlModifier : Qt::NoModifier, Qt::NoScrollPhase, false);
      QApplication::sendEvent(window, &turn);
    } else if (choice < 68) {
      QTest::keyClick(window, "aeilost1.:<"[below(11)]);
    } else if (choice < 69) {
      window_.resize(900 + below(700), 500 + below(500));
    } else {
      QTest::keySequence(window, QKeySequence(kRandomKeys.at(below(kRandomKeys.size()))));
    }
    // Mostly the next act comes while work is still under way.
    below(4) == 0 ? settle() : QApplication::processEvents();
    // A dialog would write a file or start a program.
    while (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) dialog->reject();
    if (QApplication::activePopupWidget() == nullptr) window_.activateWindow();
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(std::max(limit, 1))); }

  QPoint inside(QPoint point) const {
    return {std::clamp(point.x(), 1, window_.width() - 2), std::clamp(point.y(), 1, window_.height() - 2)};
  }

  // Half the time in some widget, however small, and there mostly near the top, where the rows are.
  QPoint random_point() {
    if (below(2) == 0) return {below(window_.width()), below(window_.height())};
    QList<QWidget*> widgets = window_.findChildren<QWidget*>();
    widgets.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
    const QWidget* menu = QApplication::activePopupWidget();
    const QWidget* widget = menu != nullptr ? menu : widgets[below(static_cast<int>(widgets.size()))];
    const QPoint at{below(widget->width()), below(std::min(widget->height(), 200))};
    return window_.mapFromGlobal(widget->mapToGlobal(at));
  }

  QWidget& window_;
  std::mt19937 random_;
  QTimer escape_;
};

class RandomUse : public testing::TestWithParam<std::string> {};

TEST_P(RandomUse, TheWindowSurvivesAndStillAnswers) {
  const SampleInput input(GetParam());
  WindowDriver driver;
  input.open_in(driver);
  RandomUser user(driver, static_cast<unsigned>(qEnvironmentVariableIntValue("JITLENS_RANDOM_SEED")));
  const QDeadlineTimer end(std::chrono::seconds(qEnvironmentVariableIntValue("JITLENS_RANDOM_SECONDS")));
  int steps = 0;
  for (; steps < 120 || !end.hasExpired(); ++steps) user.act();
  RecordProperty("steps", steps);
  while (QWidget* menu = QApplication::activePopupWidget()) menu->close();
  settle();
  driver.press(QKeySequence("Alt+Home"));
  EXPECT_EQ(driver.current_page().windowTitle(), "Overview");
}

INSTANTIATE_TEST_SUITE_P(Inputs, RandomUse, testing::ValuesIn(input_kinds()),
                         [](const auto& kind) { return kind.param; });

}  // namespace
}  // namespace jitlens::test
