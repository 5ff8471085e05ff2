// bench_profile [LOG]: times the Profile and Transitions pages and the timeline on a log (by default, on the
// JavaScript example). The time is that until the window has settled, background work included; `blocked_ms` is the
// most that one interaction cost the UI thread. With JITLENS_SCREENSHOTS set to a folder, it saves what it saw there.

#include <benchmark/benchmark.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QScrollBar>
#include <QWheelEvent>

#include <ctime>

#include "core/present/lookup.h"
#include "core/present/profile/transitions.h"
#include "tests/support/paths.h"
#include "tests/views/support/offscreen_application.h"
#include "tests/views/support/window_driver.h"
#include "views/profile/flame_view.h"
#include "views/timeline/lanes_view.h"

namespace jitlens::test {
namespace {

using Step = std::function<void(int turn)>;

double thread_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

void time_steps(benchmark::State& state, const Step& step) {
  double blocked = 0;
  double all_blocked = 0;
  for (int turn = 0; state.KeepRunning(); ++turn) {
    QElapsedTimer timer;
    timer.start();
    const double before = thread_milliseconds();
    step(turn);
    views::Busy::wait_for_all(60'000);
    QCoreApplication::processEvents();
    const double spent = thread_milliseconds() - before;
    blocked = std::max(blocked, spent);
    all_blocked += spent;
    state.SetIterationTime(static_cast<double>(timer.nsecsElapsed()) / 1e9);
  }
  state.counters["blocked_ms"] = blocked;
  state.counters["mean_blocked_ms"] = {all_blocked, benchmark::Counter::kAvgIterations};
}

void turn_wheel(QWidget& widget, int turn, Qt::KeyboardModifiers modifiers) {
  const QPointF point(widget.width() / 3.0, 10);
  QWheelEvent event(point, widget.mapToGlobal(point), {}, {0, turn % 20 < 10 ? 120 : -120}, Qt::NoButton, modifiers,
                    Qt::NoScrollPhase, false);
  QApplication::sendEvent(&widget, &event);
}

void move_range(WindowDriver& driver, int turn) {
  const Time end = find_visible<views::LanesView>(driver.window()).timeline().end;
  driver.context().set_time_range(TimeRange{end / 100 * (turn + 1), end});
}

Step zoom_timeline(WindowDriver& driver) {
  return [&lanes = find_visible<views::LanesView>(driver.window())](int turn) { turn_wheel(lanes, turn, {}); };
}

Step drag_on_timeline(WindowDriver& driver) {
  auto& lanes = find_visible<views::LanesView>(driver.window());
  return [&lanes](int turn) {
    const QPoint point(lanes.lane_area(0).left() + 300 + 25 * turn, 5);
    if (turn == 0) QTest::mousePress(&lanes, Qt::LeftButton, {}, point);
    QMouseEvent move(QEvent::MouseMove, point, lanes.mapToGlobal(point), Qt::NoButton, Qt::LeftButton, {});
    QApplication::sendEvent(&lanes, &move);
  };
}

Step choose_function(WindowDriver& driver) {
  if (present::has_call_trees(driver.recording())) driver.page("Profile");
  return [&driver, hot = present::functions_by_heat(driver.recording())](int turn) {
    driver.context().navigator().go(hot[turn % hot.size()]);
  };
}

Step zoom_flames(WindowDriver& driver) {
  driver.context().navigator().go({});
  auto& flames = find_visible<views::FlameView>(driver.page("Profile"));
  flames.show_all();
  flames.verticalScrollBar()->setValue(0);
  return [&flames](int turn) { turn_wheel(*flames.viewport(), turn, Qt::ControlModifier); };
}

Step search_flames(WindowDriver& driver) {
  return [&field = find_visible<QLineEdit>(driver.page("Profile"), "search")](int turn) {
    field.setText(QString("checkExpression").left(turn % 15 + 1));
  };
}

Step filter_in(WindowDriver& driver, const char* mode) {
  driver.page("Profile");
  driver.click_button(mode);
  return [&driver](int turn) { move_range(driver, turn); };
}

Step draw_transitions(WindowDriver& driver) {
  driver.page("Transitions");
  const Recording& recording = driver.recording();
  std::vector<SiteId> sites;
  std::ranges::copy_if(recording.sites.ids(), std::back_inserter(sites),
                       [&](SiteId id) { return !recording.sites[id].shapes.empty(); });
  std::ranges::stable_sort(sites, std::greater(), [&](SiteId id) { return recording.sites[id].ticks; });
  return [&driver, sites](int turn) { driver.context().navigator().go(sites[turn % sites.size()]); };
}

void add_profile_benchmarks(const std::filesystem::path& log, WindowDriver& driver) {
  const auto add = [&](const std::string& name, const std::function<Step(WindowDriver&)>& prepare) {
    const auto run = [=, &driver](benchmark::State& state) {
      driver.context().set_time_range({});
      time_steps(state, prepare(driver));
      driver.screenshot(QString::fromStdString(log.filename().string() + "-" + name));
    };
    benchmark::RegisterBenchmark((log.filename() / name).c_str(), run)
        ->Iterations(20)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  };
  add("zoom_timeline", zoom_timeline);
  add("choose_function", choose_function);
  if (present::has_call_trees(driver.recording())) {
    add("zoom_flames", zoom_flames);
    add("filter_flames", [](WindowDriver& window) { return filter_in(window, "Flame graph"); });
    add("search_flames", search_flames);
    add("filter_call_tree", [](WindowDriver& window) { return filter_in(window, "Call tree"); });
    add("filter_bottom_up", [](WindowDriver& window) { return filter_in(window, "Bottom-up"); });
  }
  if (present::has_transitions(driver.recording())) add("draw_transitions", draw_transitions);
  add("drag_on_timeline", drag_on_timeline);
}

}  // namespace
}  // namespace jitlens::test

int main(int argc, char** argv) {
  using namespace jitlens::test;
  benchmark::Initialize(&argc, argv);
  const std::filesystem::path log = argc > 1 ? argv[1] : project_path("resources/examples/javascript");
  const OffscreenApplication application(argc, argv);
  WindowDriver driver({log});
  add_profile_benchmarks(log, driver);
  benchmark::RunSpecifiedBenchmarks();
}
