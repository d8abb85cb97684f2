// The gate under GoogleTest, and the engines held to their own promises.
#include "controllers/engines/gate.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "controllers/engines/moves.hpp"
#include "controllers/engines/replay.hpp"
#include "controllers/engines/shrinker.hpp"
#include "controllers/generators/cases.hpp"
#include "controllers/trace/text_form.hpp"

namespace lsncheck {
namespace {

const GateOptions quick{.seed = 1, .cases = 4'000, .search = SearchOptions{{1}}};

/// All that stands between an outcome and a pass.
std::string complaints(const Outcome& outcome) {
  std::string text = outcome.error.value_or("");
  for (const Finding& finding : outcome.findings) {
    text += write_trace(finding.trace, finding.file + " " + finding.violation.detail);
  }
  for (const Count& count : outcome.shortfalls()) text += "too few: " + count.name + "\n";
  for (const std::string& doubt : outcome.doubts) text += doubt + "\n";
  return text;
}

Setting planted(Fault fault) {
  return {[=] { return fault_subjects(fault, Comparison::none); }};
}

bool violates(const Trace& trace, Property property, const Subjects& subjects) {
  Counters counters;
  return judge(trace, subjects, counters).find(property) != nullptr;
}

TEST(Gate, TheLibraryPasses) { EXPECT_EQ(complaints(run_gate({library_subjects}, quick)), ""); }
TEST(Gate, TheModelPasses) { EXPECT_EQ(complaints(run_gate({model_subjects}, quick)), ""); }

TEST(Gate, TheVariantPassesWhileItHasNoFault) {
  EXPECT_EQ(complaints(run_gate({[] { return fault_subjects(std::nullopt); }}, quick)), "");
}

TEST(Gate, CannotPassOnTooFewCases) {
  for (const std::uint64_t cases : {0U, 20U}) {
    const Outcome outcome =
        run_gate({library_subjects}, {.cases = cases, .search = SearchOptions{{1}}});
    EXPECT_EQ(outcome.verdict(), Verdict::inconclusive);
    EXPECT_TRUE(outcome.findings.empty());
  }
}

/// A correct bare watermark, which offers whichever operations it is told to.
class Watermark final : public Subject {
 public:
  explicit Watermark(const Capabilities& capabilities) : capabilities_(capabilities) {}
  std::string name() const override { return "watermark"; }
  Capabilities capabilities() const override { return capabilities_; }

  void step(const Request& request, Reply& reply) override {
    const auto& [log, max, min, now] = request.readings;
    reply = {std::string(request.state)};
    const Lsn next = parse_lsn(request.state).value_or(min);
    switch (request.operation) {
      case Operation::get_processing_range:
        if (max >= next) reply.range = Range{{next, *max}};
        break;
      case Operation::mark_processed_range:
        if (request.range) reply.state = lsn_text(request.range->to + 1);
        break;
      case Operation::reset_cdc_state:
        reply.state = lsn_text(std::max(max.value_or(0) + 1, min));
        break;
      case Operation::mark_initial_load_end: break;
      default: reply.state = lsn_text(request.lsn.value_or(log) + 1);
    }
  }

 private:
  Capabilities capabilities_;
};

TEST(Gate, AsksOnlyForWhatTheSubjectCanReachInTheWorldThatIsLeft) {
  std::vector<Set<Ingredient>> narrowings = {{}, Set<Ingredient>::all()};
  for (const Ingredient ingredient : all_of<Ingredient>()) narrowings.push_back({ingredient});
  for (const int offered : {0, 1, 2, 4}) {
    const Capabilities capabilities{offered == 1, offered == 2, offered == 4, false};
    const MakeSubjects make = [&] { return Subjects{std::make_shared<Watermark>(capabilities)}; };
    for (const Set<Ingredient> unwanted : narrowings) {
      const Outcome outcome =
          run_gate({make, {}, unwanted}, {.cases = 1'500, .search = std::nullopt});
      EXPECT_EQ(complaints(outcome), "") << offered << " without " << unwanted.joined();
    }
  }
}

TEST(Gate, JobsDoNotChangeTheOutcome) {
  GateOptions options{.seed = 7, .cases = 1'000, .search = std::nullopt};
  const Outcome alone = run_gate(planted(Fault::store_on_open), options);
  options.jobs = 3;
  const Outcome together = run_gate(planted(Fault::store_on_open), options);
  EXPECT_EQ(alone.verdict(), Verdict::fail);
  EXPECT_EQ(complaints(alone), complaints(together));
  EXPECT_EQ(alone.counts, together.counts);
}

TEST(Generators, TracesRunFromAFewEventsToSeveralHundredAndSurviveTheirTextForm) {
  const Cases generators({.hazards = Set<Hazard>::all()});
  std::vector<std::size_t> sizes;
  for (std::uint64_t number = 0; number < 300; ++number) {
    for (const Suite suite : {Suite::traces, Suite::call_sequences, Suite::strings}) {
      const Trace trace = generators.generate(1, suite, number).value();
      ASSERT_EQ(read_trace(write_trace(trace)).value(), trace) << write_trace(trace);
      if (suite == Suite::traces) sizes.push_back(trace.size());
    }
  }
  EXPECT_LE(std::ranges::min(sizes), 3U);
  EXPECT_GE(std::ranges::max(sizes), 300U);
}

TEST(Generators, ANarrowedWorldHoldsNothingUnwanted) {
  const Cases generators({.without = Set<Ingredient>::all()});
  for (std::uint64_t number = 0; number < 200; ++number) {
    EXPECT_EQ(ingredients_of(generators.generate(1, Suite::traces, number).value()).joined(), "");
  }
}

TEST(Generators, ALogWithNoLargeLsnStaysInItsLowByte) {
  const Cases generators({.without = {Ingredient::large_lsn}});
  Counters counters;
  for (std::uint64_t number = 0; number < 300; ++number) {
    const Trace trace = generators.generate(1, Suite::traces, number).value();
    EXPECT_EQ(trace.start.log, 0x10U);
    EXPECT_LT(judge_with_timeline(trace, model_subjects(), counters).timeline.back().readings.log,
              0xFFU);
  }
}

TEST(Findings, ACrashThatOnlyEndsAPackageIsReplacedByItsLastSteps) {
  // The second run is what fails, however the first one ends.
  class RefusesSecondRun final : public Subject {
    std::string name() const override { return "refuses its second run"; }
    Capabilities capabilities() const override { return {false, false, false, false}; }
    void step(const Request& request, Reply& reply) override {
      reply = {std::string(request.state)};
      if (request.operation != Operation::get_processing_range) return;
      if (request.state == "1" && request.readings.log == Readings{}.log) reply.error = "no";
      reply.state += "1";
    }
  };
  const Trace crashing = read_trace("lsncheck-trace 1\nopen\ncrash\nopen\n").value();
  const Finding finding =
      best_finding({{{Property::no_false_alarm}, crashing}},
                   [] { return Subjects{std::make_shared<RefusesSecondRun>()}; }, {});
  EXPECT_EQ(finding.trace, read_trace("lsncheck-trace 1\nopen\ndeliver\nmark\nopen\n").value());
  EXPECT_EQ(finding.needs.joined(), "");
}

TEST(Shrinker, NeverMakesAnLsnOfZero) {
  const Subjects subjects = fault_subjects(Fault::load_below_min, Comparison::none);
  const Trace far =
      read_trace("lsncheck-trace 1\nstart log=0x5000 max=0x1000 min=0x2000\nload-start\n").value();
  const Trace trace = shrink(far, Property::no_false_alarm, subjects);
  EXPECT_TRUE(violates(trace, Property::no_false_alarm, subjects));
  EXPECT_EQ(trace.start.log, 0x10U);
  EXPECT_GT(trace.start.max, 0U);
}

TEST(Shrinker, KeepsThePropertyAndItsBudget) {
  const Subjects subjects = fault_subjects(Fault::store_on_open, Comparison::none);
  const Trace long_way =
      read_trace(
          "lsncheck-trace 1\nclock +5\nsnapshot\nactivity\ncdc-start\ncommit +9\ncommit\n"
          "capture\nheartbeat\nopen\ncommit\ncrash\ncleanup 1\n")
          .value();
  const auto shrunk = [&](Property property) {
    const Trace trace = shrink(long_way, property, subjects);
    return violates(trace, property, subjects) ? trace.size() : 0;
  };
  EXPECT_EQ(shrunk(Property::no_missed_range), 4U);
  EXPECT_EQ(shrunk(Property::no_missed_change), 5U);
  EXPECT_EQ(shrink(long_way, Property::no_missed_range, subjects, {}, 0), long_way);
}

/// Whether any trace that extends this one by `more` events fails, with no merging and no pruning.
bool any_extension_fails(const Trace& trace, int more, Property property,
                         const Subjects& subjects) {
  if (more == 0) return violates(trace, property, subjects);
  Counters counters;
  for (const Action action : all_of<Action>()) {
    for (const bool crashes : {false, true}) {
      Trace longer = trace;
      longer.events.push_back({.action = action, .crashes = crashes});
      if (crashes && !can_crash_within(action)) continue;
      const std::vector<Moment> timeline = judge_with_timeline(longer, subjects, counters).timeline;
      const bool applied =
          std::ranges::count(timeline, false, &Moment::closing) == std::ssize(longer.events);
      if (applied && any_extension_fails(longer, more - 1, property, subjects)) return true;
    }
  }
  return false;
}

TEST(Explorer, ItsCounterexampleIsAsShortAsPlainEnumerationFinds) {
  for (const Fault fault : {Fault::mark_rereads_max, Fault::snapshot_lsn_ignored}) {
    const Setting setting = planted(fault);
    const Subjects subjects = setting.make_subjects();
    Exploration exploration;
    std::vector<Failure> failures;
    Counters counters;
    search(setting, subjects, {.bounds = {3}, .sought = invariants}, exploration, failures,
           counters);
    const Failure& found = failures.at(0);
    const int length = static_cast<int>(found.trace.size());
    EXPECT_TRUE(
        any_extension_fails({found.trace.start}, length, found.violation.property, subjects));
    for (const Readings& start : search_starts({})) {
      EXPECT_FALSE(any_extension_fails({start}, length - 1, found.violation.property, subjects));
    }
  }
}

TEST(Explorer, ASearchCutShortIsNeverComplete) {
  const std::pair<SearchOptions, Ending> limits[] = {
      {{.bounds = {6}, .steps_max = 50}, Ending::steps},
      {{.bounds = {6}, .seconds_max = 0}, Ending::time},
      {{.bounds = {6}, .bytes_max = 200'000}, Ending::memory}};
  for (const auto& [options, ending] : limits) {
    const Outcome outcome = run_explorer({model_subjects}, options);
    EXPECT_EQ(outcome.exploration->ending, ending);
    EXPECT_EQ(outcome.verdict(), Verdict::inconclusive);
  }
}

TEST(Corpus, HoldsForTheLibraryAndForTheModel) {
  const auto corpus = load_corpus(std::vector<std::string>{"corpus"});
  EXPECT_EQ(complaints(run_replay({library_subjects}, corpus)), "");
  EXPECT_EQ(complaints(run_replay({model_subjects}, corpus)), "");
}

TEST(Hazards, EachBreaksTheModelAndHasARegression) {
  const auto corpus = load_corpus(std::vector<std::string>{"corpus/hazards"});
  for (const Hazard hazard : all_of<Hazard>()) {
    const Outcome outcome =
        run_gate({model_subjects, {hazard}},
                 {.seed = 1, .cases = 5'000, .search = std::nullopt, .first_only = true});
    EXPECT_EQ(outcome.verdict(), Verdict::fail) << name_of(hazard);
    EXPECT_TRUE(std::ranges::any_of(corpus, [&](const StoredCases& stored) {
      const Trace& trace = stored.traces.at(0);
      return trace.hazards == Set{hazard} && !trace.expected_violations.empty();
    })) << name_of(hazard);
  }
}

}  // namespace
}  // namespace lsncheck
