#include "controllers/generators/gen.hpp"

#include <rapidcheck.h>

#include "controllers/generators/cases.hpp"
#include "controllers/generators/rules_events.hpp"
#include "controllers/generators/shrinks.hpp"
#include "controllers/world/conditions.hpp"

namespace lsncheck::gen {
namespace {

using rules::Number;
using rules::shared;
using rules::Weight;

/// The combinators of rules.hpp, which here are RapidCheck's own.
struct RapidCheck {
  template <typename T>
  using Of = rc::Gen<T>;

  template <typename T>
  static Of<T> just(T value) {
    return rc::gen::just(std::move(value));
  }

  /// At any smaller size the range narrows, and at a larger one it overflows.
  static Of<Number> below(Number bound) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Number>(0, bound));
  }

  template <typename T>
  static Of<T> element(std::vector<T> values) {
    return rc::gen::elementOf(std::move(values));
  }

  template <typename T>
  static Of<T> element(std::initializer_list<T> values) {
    return element(std::vector<T>(values));
  }

  template <typename T, typename... More>
  static Of<T> weighted(Weight<Of<T>> first, More... more) {
    return rc::gen::weightedOneOf<T>(
        {{first.weight, std::move(first.generator)}, {more.weight, std::move(more.generator)}...});
  }

  template <typename Function, typename T>
  static auto apply(Function function, Of<T> part) {
    return rc::gen::map(std::move(part), std::move(function));
  }

  /// As rc::gen::apply, but with no shrinks of its own. Those of its tuples would not be used, and
  /// take longer to compile than all the rest of this library.
  template <typename Function, typename... Ts>
  static Of<std::invoke_result_t<Function, Ts...>> apply(Function function, Of<Ts>... parts) {
    return [function, ... parts = std::move(parts)](rc::Random random, int size) {
      // Braces fix the order in which the parts split off their randomness.
      return rc::shrinkable::just(
          std::apply(function, std::tuple<Ts...>{parts(random.split(), size).value()...}));
    };
  }

  template <typename T, typename Function>
  static auto mapcat(Of<T> first, Function function) {
    return rc::gen::mapcat(std::move(first), std::move(function));
  }

  template <typename T>
  static Of<std::vector<T>> vector(std::size_t size, Of<T> each) {
    return rc::gen::container<std::vector<T>>(size, std::move(each));
  }
};

using Starts = rules::Starts<RapidCheck>;
using Events = rules::Events<RapidCheck>;

/// Gives values the shrinks of shrinks.hpp. The combinators' own cannot move from one alternative
/// to another, and know nothing of what makes a trace short.
template <typename T, typename Tree>
rc::Gen<T> with_shrinks(rc::Gen<T> values, Tree tree_of) {
  return [values = std::move(values), tree_of](const rc::Random& random, int size) {
    return tree_of(values(random, size).value());
  };
}

template <typename T>
rc::Gen<T> with_shrinks(rc::Gen<T> values) {
  return with_shrinks(std::move(values), [](T value) {
    return rc::shrinkable::shrinkRecur(
        std::move(value), [](const T& from) { return rc::seq::fromContainer(shrinks_of(from)); });
  });
}

rc::Gen<Trace> with_trace_shrinks(rc::Gen<Trace> traces, Set<Ingredient> unwanted = {}) {
  return with_shrinks(std::move(traces), [unwanted](Trace trace) {
    return shrink_tree(without(std::move(trace), unwanted), unwanted);
  });
}

/// The opening's events, and then a mix of others.
rc::Gen<Trace> traces_after(const rc::Gen<Opening>& openings, rc::Gen<Readings> starts,
                            const TraceOptions& options, std::optional<std::size_t> length) {
  const Schedule schedule{options.capabilities, options.hazards};
  const auto traces_of = [=](const Profile& profile) {
    const auto assemble = [=](Opening opening, const std::vector<Event>& drawn) {
      return trace_of(profile, schedule, std::move(opening), drawn);
    };
    const auto mixed = [=](int size) {
      const auto share = static_cast<std::size_t>(std::clamp(size, 0, rc::kNominalSize));
      return RapidCheck::vector(length.value_or(profile.length * share / rc::kNominalSize),
                                shared<Events>().in(profile.mix, schedule));
    };
    return RapidCheck::apply(assemble, openings, rc::gen::withSize(mixed));
  };
  return with_trace_shrinks(
      rc::gen::mapcat(shared<Starts>().profiles(schedule, std::move(starts)), traces_of),
      options.without);
}

}  // namespace

rc::Gen<Lsn> lsn() { return with_shrinks(shared<rules::Lsns<RapidCheck>>().anywhere); }

rc::Gen<Fields> state() { return with_shrinks(shared<rules::States<RapidCheck>>().anywhere); }

rc::Gen<Text> text() { return with_shrinks(shared<rules::States<RapidCheck>>().texts); }

rc::Gen<Call> call() {
  return with_shrinks(rc::gen::map(rules::Calls<RapidCheck>::sequences({}),
                                   [](const std::vector<Call>& calls) { return calls.back(); }));
}

rc::Gen<Profile> profile() { return shared<Starts>().profiles({}, shared<Starts>().any); }

rc::Gen<Event> event(const EventMix& mix) { return shared<Events>().in(mix, {}); }

rc::Gen<Event> event() {
  const std::vector<Event> later_steps = {
      {Action::load_end}, {Action::cdc_start}, {Action::deliver}, {Action::mark}};
  const auto beginnings =
      rc::gen::mapcat(shared<Starts>().mixes, [](const EventMix& mix) { return event(mix); });
  return with_shrinks(
      rules::sometimes<RapidCheck>(1, 4, beginnings, RapidCheck::element(later_steps)));
}

rc::Gen<Trace> mixed_trace(const TraceOptions& options, std::optional<std::size_t> length) {
  return traces_after(RapidCheck::just(Opening{}), shared<Starts>().any, options, length);
}

rc::Gen<Trace> long_trace(const TraceOptions& options, Streak streak) {
  // A few more than the conditions ask for, since the first runs deliver the load's changes.
  constexpr Number least = RunHistory::hundreds + 3;
  const rc::Gen<Opening> streaks =
      Events::streaks(streak, least, 2 * least, {options.capabilities, options.hazards});
  const auto followed_by = [&](std::optional<std::size_t> events) {
    return traces_after(streaks, shared<Starts>().caught_up, options, events);
  };
  // Most go straight to the closing phase, since a later load or reset would mend a stall unseen.
  return rules::sometimes<RapidCheck>(1, 3, followed_by(0), followed_by(std::nullopt));
}

rc::Gen<Trace> timed_trace(const TraceOptions& options) {
  return traces_after(Events::timed_runs({options.capabilities, options.hazards}),
                      shared<Starts>().caught_up, options, {});
}

rc::Gen<Trace> trace(const TraceOptions& options) {
  const rc::Gen<Trace> mixed = mixed_trace(options);
  const auto streaks = [&](Streak streak) { return Weight{1, long_trace(options, streak)}; };
  const rc::Gen<Trace> any = RapidCheck::weighted(
      Weight{95, mixed}, Weight{2, timed_trace(options)}, streaks(Streak::busy_runs),
      streaks(Streak::crashed_runs), streaks(Streak::idle_runs));
  return rc::gen::withSize([=](int size) { return size < rc::kNominalSize / 2 ? mixed : any; });
}

rc::Gen<Trace> trace(const Subject& subject) { return trace({subject.capabilities()}); }

rc::Gen<Trace> call_sequence(const rules::CallSettings& settings) {
  return with_trace_shrinks(
      rc::gen::map(rules::Calls<RapidCheck>::sequences(settings),
                   [](std::vector<Call> calls) { return Trace{.calls = std::move(calls)}; }));
}

rc::Gen<Trace> text_trace() {
  return with_trace_shrinks(rc::gen::map(shared<rules::States<RapidCheck>>().texts, [](Text one) {
    return Trace{.texts = {std::move(one)}};
  }));
}

}  // namespace lsncheck::gen
