#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>

namespace lsncheck {

/// Times batches of work whose size is known only once they have run. `run_batch` gives its steps.
///
/// The last batch runs more steps than Google Benchmark asked for. The counter "steps" has all that
/// were timed, and scripts/ratios.py divides by that.
template <typename RunBatch>
void time_steps(benchmark::State& timer, RunBatch run_batch) {
  std::uint64_t steps = 0;
  std::uint64_t counted = 0;
  for (; timer.KeepRunning(); ++counted) {
    while (counted == steps) steps += run_batch();
  }
  timer.counters["steps"] = static_cast<double>(steps);
}

}  // namespace lsncheck
