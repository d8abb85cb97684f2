// The gate's numbered cases.
//
// Its generators are run directly, and not through rc::check: that takes settings from RC_PARAMS,
// with which it can pass on no cases at all, and shrinks with no budget towards any failure.
#pragma once

#include <cstdint>

#include "controllers/generators/gen.hpp"
#include "controllers/generators/profile.hpp"
#include "controllers/generators/rules_calls.hpp"

namespace lsncheck {

namespace gen {

/// The parts of a mixed trace, for a test that puts them together in its own way.
rc::Gen<Profile> profile();
rc::Gen<Event> event(const EventMix& mix);

/// The traces of `trace` that have no opening. With `length`, each has that many events.
rc::Gen<Trace> mixed_trace(const TraceOptions& options, std::optional<std::size_t> length = {});
/// A trace that begins with hundreds of runs of one kind.
rc::Gen<Trace> long_trace(const TraceOptions& options, Streak streak);
/// A trace that begins with runs at a fixed period, while local clocks change.
rc::Gen<Trace> timed_trace(const TraceOptions& options);
/// A trace of calls alone, each from the string that the model left after the last.
rc::Gen<Trace> call_sequence(const rules::CallSettings& settings);
/// A trace of one string.
rc::Gen<Trace> text_trace();

}  // namespace gen

enum class Suite : std::uint8_t { traces, call_sequences, strings };

/// Each thread should have its own: see `rules::shared`.
class Cases {
 public:
  explicit Cases(const gen::TraceOptions& traces = {}, const rules::CallSettings& calls = {});

  /// A case depends on these three alone, so any thread or machine can make any case.
  rc::Shrinkable<Trace> generate(std::uint64_t seed, Suite suite, std::uint64_t number) const;

 private:
  const rc::Gen<Trace>& traces_at(std::uint64_t number) const;

  std::array<rc::Gen<Trace>, 3> by_suite_;
  std::array<rc::Gen<Trace>, 3> by_streak_;
  rc::Gen<Trace> timed_;
};

}  // namespace lsncheck
