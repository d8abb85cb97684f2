#include "controllers/engines/finding.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "controllers/engines/shrinker.hpp"
#include "core/replays.hpp"
#include "support/errors.hpp"

namespace lsncheck {
namespace {

// An outside controller takes a hundred times as long over a step as the library does.
constexpr std::uint64_t outside_shrink_budget = shrink_budget / 10;

bool fails(const Trace& trace, Property property, const Subjects& subjects) {
  Counters uncounted;
  return judge(trace, subjects, uncounted).find(property) != nullptr;
}

/// The trace with each package run to its end where it would have died. Of the steps put in, those
/// that are not the package's own do not apply.
Trace finishing_cleanly(const Trace& trace) {
  Trace clean{trace.start, trace.hazards};
  for (Event event : trace.events) {
    const bool dies = std::exchange(event.crashes, false) || event.action == Action::crash;
    if (event.action != Action::crash) clean.events.push_back(event);
    if (!dies) continue;
    for (const Action step : {Action::load_end, Action::cdc_start, Action::deliver, Action::mark}) {
      clean.events.push_back(
          {.action = step, .second_run = event.second_run && belongs_to_update_run(step)});
    }
  }
  return clean;
}

/// The ways to do without an ingredient. A reset may only be the shortest way to get started, and
/// then a load does as well.
std::vector<Trace> substitutes(const Trace& trace, Ingredient ingredient) {
  std::vector<Trace> traces{without(trace, {ingredient})};
  if (ingredient == Ingredient::crash) traces.push_back(finishing_cleanly(trace));
  if (ingredient != Ingredient::reset) return traces;
  for (const auto& [copy, mark] :
       {std::pair(Action::snapshot, Action::cdc_start), {Action::load_start, Action::load_end}}) {
    Trace& loaded = traces.emplace_back(trace.start, trace.hazards);
    for (const Event& event : trace.events) {
      if (event.action == Action::reset) loaded.events.push_back({copy});
      loaded.events.push_back(event.action == Action::reset ? Event{mark} : event);
    }
  }
  return traces;
}

struct Needs {
  Set<Ingredient> ingredients;  ///< Without any one of these the failure is gone.
  /// Where the trace has a crash that is not needed: a trace that fails without it.
  std::optional<Trace> without_crash;
};

/// Takes out one ingredient after another.
Needs needs_of(Trace trace, Property property, const Subjects& subjects) {
  if (!trace.runs_world() || property == Property::expectation) return {};
  trace.expectations.clear();
  Needs needs;
  for (const Ingredient ingredient : ingredients_of(trace).values()) {
    const std::vector<Trace> others = substitutes(trace, ingredient);
    const auto failing = std::ranges::find_if(
        others, [&](const Trace& other) { return fails(other, property, subjects); });
    if (failing == others.end()) {
      needs.ingredients.insert(ingredient);
      continue;
    }
    trace = *failing;
    if (ingredient == Ingredient::crash) needs.without_crash = trace;
  }
  return needs;
}

/// A crash and cleanup are faults. The other ingredients are a source's ordinary life.
std::size_t faults_among(Set<Ingredient> needs) {
  return std::size_t{needs.contains(Ingredient::crash)} +
         std::size_t{needs.contains(Ingredient::cleanup)};
}

/// Replays the finding's trace, and takes its violation and timeline from that.
void replay_finding(Finding& finding, const Subjects& subjects) {
  const Property property = finding.violation.property;
  auto [evidence, flaky] = replay_three_times([&]() -> std::optional<CaseResult> {
    Counters uncounted;
    CaseResult result = judge_with_timeline(finding.trace, subjects, uncounted);
    if (result.find(property) == nullptr) return std::nullopt;
    return result;
  });
  finding.flaky = finding.flaky || flaky;
  if (finding.flaky) finding.needs = {};
  if (!evidence) return;
  finding.violation = *evidence->find(property);
  finding.timeline = std::move(evidence->timeline);
  while (!finding.timeline.back().violated.contains(property)) finding.timeline.pop_back();
}

Finding shrunk_finding(const Failure& failure, const Subjects& subjects, Set<Ingredient> unwanted) {
  // Each try of a long trace costs hundreds of steps, and would soon use up the smaller budget.
  const bool is_long = failure.trace.size() > RunHistory::hundreds;
  const std::uint64_t budget =
      subjects.subject->is_outside() && !is_long ? outside_shrink_budget : shrink_budget;
  const Property property = failure.violation.property;
  Finding finding{failure, failure.trace.size()};
  finding.trace = shrink(failure.trace, property, subjects, unwanted, budget);
  Needs needs = needs_of(finding.trace, property, subjects);
  // A crash may be only the shortest way to end a package, and would then mislead the reader.
  if (needs.without_crash) {
    unwanted.insert(Ingredient::crash);
    finding.trace = shrink(*needs.without_crash, property, subjects, unwanted, budget);
    needs = needs_of(finding.trace, property, subjects);
  }
  finding.needs = needs.ingredients;
  replay_finding(finding, subjects);
  return finding;
}

}  // namespace

Finding confirm(const Failure& failure, const Subjects& subjects) {
  Finding finding{failure, failure.trace.size()};
  finding.needs = needs_of(failure.trace, failure.violation.property, subjects).ingredients;
  replay_finding(finding, subjects);
  return finding;
}

Finding best_finding(const std::vector<Failure>& failures, const MakeSubjects& make_subjects,
                     Set<Ingredient> unwanted) {
  assert_that(!failures.empty(), "a finding is made of at least one failure");
  const Subjects subjects = make_subjects();
  std::vector<Finding> shrunk;
  shrunk.reserve(failures.size());
  for (const Failure& failure : failures) {
    assert_that(failure.violation.property == failures.front().violation.property,
                "a finding's failures are all of one property");
    shrunk.push_back(shrunk_finding(failure, subjects, unwanted));
  }
  Finding best = *std::ranges::min_element(shrunk, {}, [](const Finding& finding) {
    return std::tuple(finding.flaky, faults_among(finding.needs), finding.trace.size(),
                      finding.needs.values().size());
  });
  // The replay command starts a new process, so the finding must hold in one.
  replay_finding(best, make_subjects());
  return best;
}

void sort_findings(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.allowed, finding.flaky, faults_among(finding.needs),
                      finding.needs.values().size(), finding.violation.property);
  });
}

}  // namespace lsncheck
