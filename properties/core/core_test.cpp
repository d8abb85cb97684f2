#include <gtest/gtest.h>
#include <rapidcheck/Shrinkable.h>
#include <rapidcheck/shrink/Shrink.h>
#include <rapidcheck/shrinkable/Create.h>

#include <algorithm>
#include <atomic>

#include "core/calendar.hpp"
#include "core/case_loop.hpp"
#include "core/replays.hpp"
#include "core/shrinking.hpp"
#include "core/summary.hpp"
#include "support/errors.hpp"

namespace lsncheck {

enum class Full : std::uint8_t { last = 63 };
enum class Overfull : std::uint8_t {};

template <>
struct Registry<Full> {
  static constexpr std::array<RegistryEntry, 64> entries{};
};
template <>
struct Registry<Overfull> {
  static constexpr std::array<RegistryEntry, 65> entries{};
};

namespace {

template <typename Enum>
constexpr bool fits_a_set = requires { typename Set<Enum>; };

TEST(Set, HoldsSixtyFourAndRefusesMore) {
  EXPECT_TRUE(Set<Full>::all().contains(Full::last));
  EXPECT_TRUE(fits_a_set<Full>);
  EXPECT_FALSE(fits_a_set<Overfull>);
}

TEST(Summary, AnErrorOutranksAFindingWhichOutranksADoubt) {
  EXPECT_EQ(Summary{}.verdict_given(false), Verdict::pass);
  EXPECT_EQ(Summary{.doubts = {"a"}}.verdict_given(false), Verdict::inconclusive);
  EXPECT_EQ(Summary{.doubts = {"a"}}.verdict_given(true), Verdict::fail);
  EXPECT_EQ(Summary{.error = "a"}.verdict_given(true), Verdict::inconclusive);
}

TEST(Summary, OnlyAWholeRunIsHeldToItsFloors) {
  Summary summary{.counts = {{"cases", "traces", 1, 2}}};
  EXPECT_EQ(summary.verdict_given(false), Verdict::inconclusive);
  summary.shard = Shard{1, 2};
  EXPECT_EQ(summary.verdict_given(false), Verdict::pass);
}

TEST(Calendar, KnowsWhenClocksChange) {
  EXPECT_EQ(time_text(autumn_changes[0].time_in(2026)), "2026-10-25T01:00:00.0000000");
  EXPECT_EQ(time_text(autumn_changes[0].time_in(2027)), "2027-10-31T01:00:00.0000000");
  EXPECT_EQ(time_text(autumn_changes[1].time_in(2026)), "2026-11-01T06:00:00.0000000");
  EXPECT_EQ(time_text(spring_changes[1].time_in(2027)), "2027-03-14T07:00:00.0000000");
  const Time sydney = parse_time("2029-03-31T16:00:00").value();
  EXPECT_TRUE(local_clock_goes_back(sydney - 1, sydney));
  EXPECT_FALSE(local_clock_goes_back(sydney, sydney + 1));
  EXPECT_FALSE(local_clock_goes_back(sydney - ticks_per_hour, sydney));
}

TEST(CaseLoop, ShardsAndJobsTogetherRunEachCaseOnce) {
  for (const std::uint64_t cases : {0U, 2U, 1001U}) {
    std::vector<std::atomic<int>> times(cases);
    const RunBlock count = [&](std::span<const std::uint64_t> numbers) {
      for (const std::uint64_t number : numbers) ++times.at(number);
      return true;
    };
    for (std::uint64_t index = 1; index <= 3; ++index) {
      EXPECT_FALSE(run_cases({cases, {index, 3}, 4, 7}, [&](unsigned) { return RunBlock(count); }));
    }
    EXPECT_EQ(std::count(times.begin(), times.end(), 1), std::ssize(times));
  }
}

TEST(CaseLoop, AFailedAssertionOnAnyThreadEndsTheRunWithAnError) {
  const auto error = run_cases({.cases = UINT64_MAX / 2, .jobs = 2}, [](unsigned job) {
    return [job](auto) {
      assert_that(job == 0, "there is one job");
      return true;
    };
  });
  EXPECT_EQ(error, "internal error: lsncheck assumed that there is one job");
}

TEST(Shrinking, FindsTheLeastFailingCaseOrStopsAtItsBudget) {
  const auto shrunk = [](int budget, std::size_t at_once) {
    const auto first_failing = [&](std::span<const int> cases) -> std::optional<std::size_t> {
      --budget;
      const auto found = std::ranges::find_if(cases, [](int each) { return each >= 37; });
      return found == cases.end() ? std::nullopt : std::optional(found - cases.begin());
    };
    return shrink_within_budget<int>(
        rc::shrinkable::shrinkRecur(1000, [](int from) { return rc::shrink::towards(from, 0); }),
        {first_failing, [&] { return budget > 0; }, at_once});
  };
  EXPECT_EQ(shrunk(1000, 1), 37);
  EXPECT_EQ(shrunk(1000, 4), 37);
  EXPECT_EQ(shrunk(2, 1), 500);
  EXPECT_EQ(shrunk(0, 1), 1000);
}

TEST(Replays, OneThatDoesNotFailMakesItFlaky) {
  for (const int passing : {0, 1, 2, 3}) {
    int calls = 0;
    const auto replays = replay_three_times(
        [&] { return ++calls == passing ? std::nullopt : std::optional(calls); });
    EXPECT_EQ(replays.flaky, passing != 0);
    EXPECT_EQ(replays.evidence, passing == 3 ? 2 : 3);
  }
}

}  // namespace
}  // namespace lsncheck
