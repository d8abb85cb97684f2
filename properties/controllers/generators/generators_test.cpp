#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "controllers/generators/cases.hpp"
#include "controllers/generators/shrinks.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/subjects/spelling.hpp"
#include "core/calendar.hpp"
#include "core/shrinking.hpp"

namespace lsncheck {
namespace {

/// The first value that has a property, shrunk while it keeps it, as RapidCheck would print it.
template <typename T, typename Has>
std::string simplest(const rc::Gen<T>& values, Has has) {
  const ShrinkTest<T> test{[&](std::span<const T> one) {
                             return has(one[0]) ? std::optional<std::size_t>(0) : std::nullopt;
                           },
                           [] { return true; }};
  for (std::uint64_t seed = 0; seed < 10'000; ++seed) {
    const rc::Shrinkable<T> value = values(rc::Random(seed), rc::kNominalSize);
    if (has(value.value())) return rc::toString(shrink_within_budget(value, test));
  }
  return "none was generated";
}

TEST(Generators, EachShrinksToTheSimplestValueAndPrintsIt) {
  EXPECT_EQ(simplest(gen::lsn(), [](Lsn lsn) { return lsn > 0x1234; }), "0x00000000000000001235");
  EXPECT_EQ(simplest(gen::state(),
                     [](const Fields& state) {
                       return state.name == StateName::tfend && state.cs > 0xFF;
                     }),
            R"("TFEND/CS/0x00000000000000000100/TS/2026-03-01T08:00:00.0000000/")");
  EXPECT_EQ(simplest(gen::text(), [](const Text& text) { return text.bytes.contains('g'); }),
            R"(parse "g")");
  EXPECT_EQ(simplest(gen::call(),
                     [](const Call& call) { return call.operation == Operation::reset_cdc_state; }),
            R"(call ResetCdcState "" log=0x00000000000000000010 max=0x00000000000000000010 )"
            "min=0x00000000000000000010 now=2026-03-01T08:00:00.0000000");
  EXPECT_EQ(
      simplest(gen::event(), [](const Event& event) { return event.milliseconds >= 600'000; }),
      "clock +600");
  const auto cleans_twice = [](const Trace& trace) {
    return std::ranges::count(trace.events, Action::cleanup, &Event::action) >= 2;
  };
  EXPECT_TRUE(
      simplest(gen::trace(), cleans_twice).ends_with("08:00:00.0000000\ncleanup\ncleanup\n"));
}

TEST(Generators, TheGatesCasesHaveTheShrinksThatItWalks) {
  const Set<Ingredient> unwanted{Ingredient::lag};
  const auto first_shrinks = [](const rc::Shrinkable<Trace>& tree) {
    std::vector<Trace> traces;
    rc::seq::forEach(rc::seq::take(20, tree.shrinks()),
                     [&](const auto& shrink) { traces.push_back(shrink.value()); });
    return traces;
  };
  for (const Suite suite : {Suite::traces, Suite::call_sequences, Suite::strings}) {
    const rc::Shrinkable<Trace> drawn = Cases({.without = unwanted}).generate(1, suite, 1);
    EXPECT_FALSE(first_shrinks(drawn).empty());
    EXPECT_EQ(first_shrinks(drawn), first_shrinks(shrink_tree(drawn.value(), unwanted)));
  }
}

TEST(Generators, EveryShrinkOfAStateCanBeWrittenAndRead) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const Fields& state : shrinks_of(gen::state()(rc::Random(seed)).value())) {
      ASSERT_TRUE(model_codec()->parse(spell(state)) == state) << spell(state);
    }
  }
}

TEST(Generators, TracesAreShortAtASmallSizeAndValidAtAnySize) {
  EXPECT_EQ(gen::trace()(rc::Random(1), 0).value().size(), 0U);
  EXPECT_TRUE(is_valid_start(gen::trace()(rc::Random(1), 5000).value().start));
}

TEST(Generators, AnOutsideControllersClockStaysInAServersYears) {
  const Cases cases({}, {.years = rules::Years::server});
  for (std::uint64_t number = 0; number < 500; ++number) {
    const Trace trace = cases.generate(1, Suite::traces, number).value();
    std::vector<Time> times{trace.start.now};
    for (const Event& event : trace.events)
      times.push_back(times.back() + event.milliseconds * ticks_per_millisecond);
    for (const Call& call : cases.generate(1, Suite::call_sequences, number).value().calls)
      times.push_back(call.readings.now);
    for (const Time time : times) ASSERT_EQ(time, clamp_to_server_years(time)) << time_text(time);
  }
}

}  // namespace
}  // namespace lsncheck
