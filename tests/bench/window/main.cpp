// bench_window [LOG...]: times the shared widgets at their stated sizes, and the window on each log (by default, on the
// JavaScript example). With JITLENS_SCREENSHOTS set to a folder, it also saves what it saw there.

#include <QElapsedTimer>

#include "tests/bench/window/timing.h"
#include "tests/views/support/offscreen_application.h"
#include "tests/views/support/window_driver.h"

namespace jitlens::test {

void time_interaction(benchmark::State& state, const std::function<void(int)>& act, const std::function<bool()>& done) {
  constexpr int kPatienceMs = 10000;
  double worst = 0;
  for (int iteration = 0; state.KeepRunning(); ++iteration) {
    QElapsedTimer timer;
    timer.start();
    act(iteration);
    if (!done) settle();
    while (done && !done()) {
      if (timer.hasExpired(kPatienceMs)) return state.SkipWithError("The window did not answer.");
      QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QCoreApplication::processEvents();
    const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    state.SetIterationTime(seconds);
    worst = std::max(worst, seconds);
    settle();
  }
  state.counters["worst_ms"] = worst * 1000;
}

void add_interaction(const std::string& name, int iterations, const std::function<void(benchmark::State&)>& run) {
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(iterations)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace jitlens::test

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> logs(argv + 1, argv + argc);
  if (logs.empty()) logs.push_back(jitlens::test::project_path("resources/examples/javascript"));
  const jitlens::test::OffscreenApplication application(argc, argv);
  jitlens::test::add_widget_benchmarks();
  for (const std::string& log : logs) jitlens::test::add_log_benchmarks(log);
  benchmark::RunSpecifiedBenchmarks();
}
