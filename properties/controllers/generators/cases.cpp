#include "controllers/generators/cases.hpp"

#include <rapidcheck/Random.h>

namespace lsncheck {
namespace {

// Long traces have fixed numbers, so that every seed has one of each kind among its first 300
// cases. The periods are primes, so that they spread evenly over any number of shards.
constexpr std::uint64_t long_trace_period = 1201;
constexpr std::uint64_t long_trace_spacing = 97;
constexpr std::uint64_t timed_trace_period = 59;

}  // namespace

Cases::Cases(const gen::TraceOptions& traces, const rules::CallSettings& calls)
    : by_suite_{gen::mixed_trace(traces), gen::call_sequence(calls), gen::text_trace()},
      by_streak_{gen::long_trace(traces, Streak::busy_runs),
                 gen::long_trace(traces, Streak::crashed_runs),
                 gen::long_trace(traces, Streak::idle_runs)},
      timed_(gen::timed_trace(traces)) {}

rc::Shrinkable<Trace> Cases::generate(std::uint64_t seed, Suite suite, std::uint64_t number) const {
  const rc::Random random(rc::Random::Key{seed, index_of(suite), number, 0});
  const rc::Gen<Trace>& traces =
      suite == Suite::traces ? traces_at(number) : by_suite_.at(index_of(suite));
  return traces(random, rc::kNominalSize);
}

const rc::Gen<Trace>& Cases::traces_at(std::uint64_t number) const {
  const std::uint64_t place = number % long_trace_period + 1;
  const std::uint64_t streak = place / long_trace_spacing - 1;
  if (place % long_trace_spacing == 0 && streak < by_streak_.size()) return by_streak_[streak];
  return (number + 1) % timed_trace_period == 0 ? timed_ : by_suite_[index_of(Suite::traces)];
}

}  // namespace lsncheck
