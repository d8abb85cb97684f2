// The library against its baselines. One iteration is one string of the mix.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "baseline.hpp"
#include "cdcstate/cdcstate.hpp"
#include "state_mix.hpp"

namespace cdcstate::benchmarks {
namespace {

// A ratio means nothing unless both sides do the same work, so a difference ends the program.
void require_agreement(const State& state, std::string text, std::mt19937_64& random) {
  Buffer buffer;
  bool same = baseline::format(state, buffer) == text && format(state, buffer) == text &&
              baseline::parse(text) == state && parse(text) == state;
  // Damaged strings show that the baseline validates as much as the library does.
  while (same && !text.empty()) {
    constexpr std::string_view bytes = "/0139AFGaxtzZ -+:.";
    text[random() % text.size()] = bytes[random() % bytes.size()];
    same = baseline::parse(text) == parse(text);
    if (same) text.resize(random() % text.size());
    same = same && baseline::parse(text) == parse(text);
  }
  if (same) return;
  std::fprintf(stderr, "the baseline and the library differ on \"%s\"\n", text.c_str());
  std::abort();
}

const StateMix& checked_mix() {
  static const StateMix mix = [] {
    StateMix made = make_state_mix();
    std::mt19937_64 random(2);
    for (std::size_t index = 0; index < made.texts.size(); ++index) {
      require_agreement(made.states[index], made.texts[index], random);
    }
    return made;
  }();
  return mix;
}

template <typename Input, typename Function>
void run(benchmark::State& timer, const std::vector<Input>& inputs, Function function) {
  Buffer buffer{};
  benchmark::DoNotOptimize(buffer.data());
  while (timer.KeepRunningBatch(static_cast<benchmark::IterationCount>(inputs.size()))) {
    for (const Input& input : inputs) {
      const auto result = function(input, buffer);
      benchmark::DoNotOptimize(&result);
    }
  }
}

template <Path path>
void parse_mix(benchmark::State& timer) {
  run(timer, checked_mix().texts, [](std::string_view text, Buffer&) { return parse(text, path); });
}

void parse_baseline(benchmark::State& timer) {
  run(timer, checked_mix().texts,
      [](std::string_view text, Buffer&) { return baseline::parse(text); });
}

template <Path path>
void format_mix(benchmark::State& timer) {
  run(timer, checked_mix().states,
      [](const State& state, Buffer& buffer) { return format(state, buffer, path); });
}

void format_baseline(benchmark::State& timer) {
  run(timer, checked_mix().states,
      [](const State& state, Buffer& buffer) { return baseline::format(state, buffer); });
}

void copy_mix(benchmark::State& timer) {
  run(timer, checked_mix().texts, [](std::string_view text, Buffer& buffer) {
    return std::memcpy(buffer.data(), text.data(), text.size());
  });
}

constexpr Source source = {
    .log = Lsn(0xF000, 2), .max = Lsn(0xF000, 1), .min = Lsn(0, 1), .now = 638'448'479'991'234'567};

// Each input with the operation that a healthy package would run next.
template <typename Input>
std::vector<std::pair<Input, Request>> with_requests(const std::vector<Input>& inputs) {
  using enum Operation;
  constexpr std::array by_state = {
      mark_initial_load_start, mark_initial_load_end, get_processing_range, mark_processed_range,
      get_processing_range,    mark_processed_range,  mark_processed_range, reset_cdc_state};
  std::vector<std::pair<Input, Request>> pairs;
  pairs.reserve(inputs.size());
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    pairs.emplace_back(inputs[index],
                       by_state[std::to_underlying(checked_mix().states[index].name)]);
  }
  return pairs;
}

template <Path path>
void step_texts(benchmark::State& timer) {
  run(timer, with_requests(checked_mix().texts), [](const auto& pair, Buffer& buffer) {
    return step(pair.first, pair.second, source, buffer, path);
  });
}

void step_states(benchmark::State& timer) {
  run(timer, with_requests(checked_mix().states),
      [](const auto& pair, Buffer&) { return step(pair.first, pair.second, source); });
}

BENCHMARK(parse_mix<Path::automatic>)->Name("parse/cdcstate");
BENCHMARK(parse_mix<Path::portable>)->Name("parse/portable");
BENCHMARK(parse_baseline)->Name("parse/baseline");
BENCHMARK(format_mix<Path::automatic>)->Name("format/cdcstate");
BENCHMARK(format_mix<Path::portable>)->Name("format/portable");
BENCHMARK(format_baseline)->Name("format/baseline");
BENCHMARK(step_texts<Path::automatic>)->Name("step/cdcstate");
BENCHMARK(step_texts<Path::portable>)->Name("step/portable");
BENCHMARK(step_states)->Name("step/parsed");
BENCHMARK(copy_mix)->Name("memcpy");

}  // namespace
}  // namespace cdcstate::benchmarks
