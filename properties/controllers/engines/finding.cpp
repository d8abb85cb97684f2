#include "controllers/engines/finding.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "controllers/engines/shrinker.hpp"

namespace lsncheck {
namespace {

constexpr int replays = 3;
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

/// Takes out one ingredient after another, and notes those without which the failure is gone.
Set<Ingredient> needs_of(Trace trace, Property property, const Subjects& subjects) {
  if (!trace.runs_world() || property == Property::expectation) return {};
  trace.expectations.clear();
  Set<Ingredient> needs;
  for (const Ingredient ingredient : ingredients_of(trace).values()) {
    const std::vector<Trace> others = substitutes(trace, ingredient);
    const auto failing = std::ranges::find_if(
        others, [&](const Trace& other) { return fails(other, property, subjects); });
    if (failing == others.end()) {
      needs.insert(ingredient);
    } else {
      trace = *failing;
    }
  }
  return needs;
}

/// A crash and cleanup are faults. The other ingredients are a source's ordinary life.
std::size_t faults_among(Set<Ingredient> needs) {
  return std::size_t{needs.contains(Ingredient::crash)} +
         std::size_t{needs.contains(Ingredient::cleanup)};
}

Finding confirm_with(const Failure& failure, const Subjects& subjects) {
  Finding finding{failure, failure.trace.size()};
  const Property property = failure.violation.property;
  Counters uncounted;
  for (int i = 0; i < replays; ++i) {
    CaseResult result = judge_with_timeline(failure.trace, subjects, uncounted);
    const Violation* violation = result.find(property);
    if (violation == nullptr) {
      finding.flaky = true;
      continue;
    }
    finding.violation = *violation;
    while (!result.timeline.back().violated.contains(property)) result.timeline.pop_back();
    finding.timeline = std::move(result.timeline);
  }
  if (!finding.flaky) finding.needs = needs_of(failure.trace, property, subjects);
  return finding;
}

}  // namespace

Finding confirm(const Failure& failure, const MakeSubjects& make_subjects) {
  return confirm_with(failure, make_subjects());
}

Finding best_finding(const std::vector<Failure>& failures, const MakeSubjects& make_subjects,
                     Set<Ingredient> unwanted) {
  const Subjects subjects = make_subjects();
  const std::uint64_t budget =
      subjects.subject->batch_size() > 1 ? outside_shrink_budget : shrink_budget;
  std::vector<Finding> shrunk;
  for (Failure failure : failures) {
    const std::size_t original_size = failure.trace.size();
    const Property property = failure.violation.property;
    failure.trace = shrink(failure.trace, property, subjects, unwanted, budget);
    // A crash may be only the shortest way to end a package, and would then mislead the reader.
    if (ingredients_of(failure.trace).contains(Ingredient::crash)) {
      const Trace clean = finishing_cleanly(failure.trace);
      Set<Ingredient> calm = unwanted;
      calm.insert(Ingredient::crash);
      if (fails(clean, property, subjects))
        failure.trace = shrink(clean, property, subjects, calm, budget);
    }
    shrunk.push_back(confirm_with(failure, subjects));
    shrunk.back().original_size = original_size;
  }
  const Finding& best = *std::ranges::min_element(shrunk, {}, [](const Finding& finding) {
    return std::tuple(finding.flaky, faults_among(finding.needs), finding.trace.size(),
                      finding.needs.values().size());
  });
  // The replay command starts a new process, so the finding must hold in one.
  const Finding anew = confirm(best, make_subjects);
  Finding finding = anew.timeline.empty() ? best : anew;
  finding.flaky = best.flaky || anew.flaky;
  finding.original_size = best.original_size;
  return finding;
}

void sort_findings(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    return std::tuple(finding.allowed, finding.flaky, faults_among(finding.needs),
                      finding.needs.values().size(), finding.violation.property);
  });
}

}  // namespace lsncheck
