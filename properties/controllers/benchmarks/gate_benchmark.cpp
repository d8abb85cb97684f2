// Random checking. One iteration is one step: a call to the subject.
#include <benchmark/benchmark.h>
#include <rapidcheck/Random.h>

#include <random>

#include "controllers/engines/gate.hpp"
#include "controllers/generators/cases.hpp"
#include "controllers/generators/from_bytes.hpp"
#include "controllers/generators/fuzz_inputs.hpp"
#include "controllers/generators/rules_events.hpp"
#include "timing.hpp"

namespace lsncheck {
namespace {

template <typename Generate>
void judge_traces(benchmark::State& timer, Generate generate) {
  const Subjects subjects = library_subjects();
  std::uint64_t number = 0;
  time_steps(timer, [&] {
    Counters counters;
    std::vector<Trace> traces;
    do {
      traces.push_back(generate(number++));
    } while (traces.size() < 16 && traces.back().size() < 1000);
    for (const CaseResult& result : judge_all(traces, subjects, counters)) {
      if (!result.violations.empty()) timer.SkipWithError("the library failed");
    }
    return counters.steps;
  });
}

void check(benchmark::State& timer, std::optional<std::size_t> length) {
  const rc::Gen<Trace> traces = gen::mixed_trace({}, length);
  judge_traces(timer, [&](std::uint64_t number) {
    return traces(rc::Random(number), rc::kNominalSize).value();
  });
}

/// The limit for any generator: the same rules, fed from a bare random-number loop.
void check_with_bare_loop(benchmark::State& timer) {
  using rules::FromBytes;
  std::mt19937_64 random(1);
  const auto& starts = rules::shared<rules::Starts<FromBytes>>();
  const rules::Decoder<Profile> profiles = starts.profiles({}, starts.any);
  std::array<std::uint64_t, profile_bytes / 8> words{};
  const auto draw = [&](const auto& decoder, std::size_t bytes) {
    std::generate_n(words.begin(), bytes / 8, std::ref(random));
    Choices choices({reinterpret_cast<const char*>(words.data()), bytes});
    return decoder(choices);
  };
  judge_traces(timer, [&](std::uint64_t) {
    const Profile profile = draw(profiles, profile_bytes);
    const auto mixed = rules::shared<rules::Events<FromBytes>>().in(profile.mix, {});
    std::vector<Event> events(profile.length);
    for (Event& event : events) event = draw(mixed, event_bytes);
    return trace_of(profile, {}, {}, events);
  });
}

/// The whole gate, for which one iteration is one run.
void gate(benchmark::State& timer, unsigned jobs) {
  while (timer.KeepRunning()) {
    const Outcome outcome =
        run_gate({library_subjects}, {.seed = 1, .cases = default_cases / 4, .jobs = jobs});
    if (outcome.verdict() != Verdict::pass) timer.SkipWithError("the gate did not pass");
  }
}

BENCHMARK_CAPTURE(check, usual, std::nullopt)->Name("check/rapidcheck");
BENCHMARK_CAPTURE(check, short, 50)->Name("check/50-events");
BENCHMARK_CAPTURE(check, long, 5000)->Name("check/5000-events");
BENCHMARK(check_with_bare_loop)->Name("check/bare-loop");
BENCHMARK_CAPTURE(gate, one, 1)->Name("gate/1-job")->UseRealTime();
BENCHMARK_CAPTURE(gate, two, 2)->Name("gate/2-jobs")->UseRealTime();

}  // namespace
}  // namespace lsncheck
