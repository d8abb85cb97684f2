#include "controllers/proof/obligations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "controllers/proof/inductive_invariant.hpp"
#include "controllers/proof/unrolling.hpp"
#include "support/text.hpp"

namespace lsncheck::proof {
namespace {

template <typename Enum>
std::string code_text(const Term& value) {
  const auto index = index_of_code(value);
  return std::string(index && *index < count_of<Enum> ? name_of(enumerator_of<Enum>(value))
                                                      : "none");
}

std::string value_text(const Member& member) {
  const Term& value = *member.term;
  if (value.is_bool()) return truth_of(value) ? "yes" : "no";
  if (member.name == "state") return code_text<StateName>(value);
  if (member.name == "stage") return code_text<Stage>(value);
  const auto lsn = number_of(value);
  return lsn ? lsn_text(*lsn) : "none";
}

std::string world_text(WorldTerms values) {
  std::string text;
  for (const Member& member : values.members()) {
    text += fmt::format("    {:<17}{}\n", member.name, value_text(member));
  }
  return text;
}

/// The first clause of the invariant that `world` can break, given the premise.
std::optional<std::string> broken_clause(const Solver& solver, const Term& premise,
                                         const WorldTerms& world, const WorldTerms& shown) {
  const auto model = solver.find(premise && !inductive_invariant(world));
  if (!model) return std::nullopt;
  const std::vector<Clause> clauses = invariant_clauses(world);
  const auto broken = std::ranges::find_if(
      clauses, [&](const Clause& clause) { return !truth_of(model->eval(clause.holds, true)); });
  assert_that(broken != clauses.end(), "an invariant that fails has a clause that fails");
  return fmt::format("breaks \"{}\" from:\n{}", broken->meaning,
                     world_text(evaluated(*model, shown)));
}

std::vector<Obligation> check_induction(const Rules& rules, Deadline deadline) {
  const WorldTerms world = variables_like(WorldTerms{}, "any");
  const EventTerms event = variables_like(EventTerms{}, "any");
  const StepTerms step = step_of(world, event, rules);
  Solver solver(deadline);

  Obligation base{"base", "every start meets the inductive invariant"};
  if (const auto failure = broken_clause(solver, is_start(world), world, world)) {
    base.failure = "a start " + *failure;
  }

  solver.assume(inductive_invariant(world) && step.enabled);
  const std::vector<Action> actions = covered_actions();
  Obligation kept{"step",
                  fmt::format("each of {} keeps the invariant", counted(actions.size(), "action"))};
  for (const Action action : actions) {
    if (const auto failure = broken_clause(solver, is(event.action, action), step.after, world)) {
      kept.failure = fmt::format("{} {}", name_of(action), *failure);
      break;
    }
  }

  std::vector<Obligation> obligations = {base, kept};
  for (std::size_t i = 0; i < proved_properties.size(); ++i) {
    Obligation& follows = obligations.emplace_back(
        "property", fmt::format("the invariant implies {}", name_of(proved_properties[i])));
    if (const auto model = solver.find(step.judgements[i].violated)) {
      follows.failure = fmt::format("open violates {} from:\n{}", name_of(proved_properties[i]),
                                    world_text(evaluated(*model, world)));
    }
  }
  return obligations;
}

struct Goal {
  std::string name;
  Term met;
};

/// Each is met by the start or by the last event of a run. Their order is the same at any length.
std::vector<Goal> goals_of(const Unrolling& runs) {
  const SourceTerms& first = runs.start().source;
  const EventTerms& event = runs.last_event();
  const StepTerms& step = runs.last_step();
  std::vector<Goal> goals = {
      {"a start with capture caught up", !is_fresh(first)},
      {"a start with max NULL", !present(first.max)},
      {"a start with max below min", present(first.max) && is_fresh(first)},
      {"a range that starts at 1", step.yielded.from == 1},
      {"a range that ends at all ones", step.yielded.to == number(lsn_max)},
  };
  for (const Action action : covered_actions()) {
    const Term happens = is(event.action, action);
    goals.push_back({fmt::format("the event {}", name_of(action)), happens && !event.crashes});
    if (can_crash_within(action)) {
      goals.push_back(
          {fmt::format("a crash within {}", name_of(action)), happens && event.crashes});
    }
  }
  for (std::size_t i = 0; i < proved_properties.size(); ++i) {
    goals.push_back({fmt::format("a range that {} judges", name_of(proved_properties[i])),
                     step.judgements[i].tested});
  }
  return goals;
}

std::vector<Situation> reach_situations(const Rules& rules, std::size_t depth, Deadline deadline) {
  Unrolling runs(rules, deadline);
  std::vector<Situation> situations;
  for (const Goal& goal : goals_of(runs)) situations.push_back({goal.name});
  for (;; runs.extend()) {
    const std::vector<Goal> goals = goals_of(runs);
    const Term premise = inductive_invariant(runs.before_last());
    bool all_reached = true;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      auto& events = situations[i].events;
      if (!events && runs.reaches(premise && goals[i].met)) events = runs.length();
      all_reached = all_reached && events;
    }
    if (all_reached || runs.length() == depth) return situations;
  }
}

std::optional<Timeline> find_counterexample(const Rules& rules, std::size_t depth,
                                            Deadline deadline) {
  for (Unrolling runs(rules, deadline);; runs.extend()) {
    if (const auto trace = runs.find_trace(runs.last_step().violates_any())) {
      Timeline timeline = run_in_world(*trace, rules);
      std::erase_if(timeline.violations, [](const Violation& violation) {
        return std::ranges::count(proved_properties, violation.property) == 0;
      });
      assert_that(!timeline.violations.empty(), "the real World confirms a counterexample");
      return timeline;
    }
    if (runs.length() == depth) return std::nullopt;
  }
}

}  // namespace

bool Proof::obligations_hold() const {
  return std::ranges::none_of(obligations,
                              [](const Obligation& one) { return one.failure.has_value(); });
}

bool Proof::proved() const {
  return obligations_hold() && !situations.empty() &&
         std::ranges::all_of(situations,
                             [](const Situation& one) { return one.events.has_value(); });
}

Proof prove(const Rules& rules, const Limits& limits) {
  assert_that(limits.depth >= 1, "a run has at least one event");
  const Deadline deadline = Deadline::clock::now() + limits.time;
  Proof proof{check_induction(rules, deadline)};
  if (proof.obligations_hold()) {
    proof.situations = reach_situations(rules, limits.depth, deadline);
  } else {
    proof.counterexample = find_counterexample(rules, limits.depth, deadline);
  }
  return proof;
}

}  // namespace lsncheck::proof
