#pragma once

#include <benchmark/benchmark.h>

#include <functional>

namespace jitlens::test {

/// Times `act(iteration)` and the event loop after it, until `done()` and the window has been painted. Without `done`,
/// until all background work has ended too. Work that is left then is waited for, untimed. Adds the worst iteration.
void time_interaction(benchmark::State& state, const std::function<void(int)>& act,
                      const std::function<bool()>& done = {});

/// Registers a benchmark that time_interaction measures.
void add_interaction(const std::string& name, int iterations, const std::function<void(benchmark::State&)>& run);

void add_widget_benchmarks();
void add_log_benchmarks(const std::string& log);

}  // namespace jitlens::test
