// One step from string to string: the library beside the model, on the same strings.
#include <benchmark/benchmark.h>

#include <array>

#include "model/machine.hpp"
#include "state_mix.hpp"

namespace lsncheck {
namespace {

const cdcstate::benchmarks::StateMix mix = cdcstate::benchmarks::make_state_mix();
constexpr std::int64_t now = 638'448'479'991'234'567;

/// Gives each string the operation that a healthy package would run next.
template <typename Operation, typename Step>
void step_through_mix(benchmark::State& timer, Step step) {
  constexpr std::array by_state = {
      Operation::mark_initial_load_start, Operation::mark_initial_load_end,
      Operation::get_processing_range,    Operation::mark_processed_range,
      Operation::get_processing_range,    Operation::mark_processed_range,
      Operation::mark_processed_range,    Operation::reset_cdc_state};
  while (timer.KeepRunningBatch(std::ssize(mix.texts))) {
    for (std::size_t i = 0; i < mix.texts.size(); ++i) {
      const auto result =
          step(mix.texts[i], by_state[static_cast<std::size_t>(mix.states[i].name)]);
      benchmark::DoNotOptimize(&result);
    }
  }
}

void step_library(benchmark::State& timer) {
  const cdcstate::Source source{{0xF000, 2}, cdcstate::Lsn{0xF000, 1}, {0, 1}, now};
  cdcstate::Buffer buffer;
  step_through_mix<cdcstate::Operation>(timer, [&](std::string_view text, auto operation) {
    return cdcstate::step(text, operation, source, buffer);
  });
}

void step_model(benchmark::State& timer) {
  const auto lsn = [](std::uint8_t first, std::uint8_t last) {
    return model::Lsn{first, 0, 0, 0, 0, 0, 0, 0, 0, last};
  };
  step_through_mix<model::Operation>(timer, [&](std::string_view text, auto operation) {
    return model::step(text, {operation, lsn(0xF0, 2), lsn(0xF0, 1), lsn(0, 1), now});
  });
}

BENCHMARK(step_library)->Name("step/library");
BENCHMARK(step_model)->Name("step/model");

}  // namespace
}  // namespace lsncheck
