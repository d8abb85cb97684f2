#include "controllers/proof/unrolling.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace lsncheck::proof {
namespace {

Term moves_log(const EventTerms& event) {
  return is(event.action, Action::commit, Action::activity, Action::heartbeat);
}

}  // namespace

Unrolling::Unrolling(Rules rules, Deadline deadline)
    : rules_(std::move(rules)), solver_(deadline), worlds_{variables_like(WorldTerms{}, "0")} {
  solver_.assume(is_start(start()));
  add_event();
}

void Unrolling::extend() {
  worlds_.push_back(variables_like(WorldTerms{}, std::to_string(length())));
  solver_.assume(equal(worlds_.back(), last_step().after));
  add_event();
}

void Unrolling::add_event() {
  const EventTerms event = variables_like(EventTerms{}, std::to_string(length()));
  Term at_record = truth(false);
  for (const EventTerms& earlier : events_) {
    at_record = at_record || (is(earlier.action, Action::commit, Action::heartbeat) &&
                              earlier.target == event.target);
  }
  events_.push_back(event);
  steps_.push_back(step_of(worlds_.back(), event, rules_));
  solver_.assume(last_step().enabled);
  solver_.assume(implies(is(event.action, Action::capture, Action::cleanup), at_record));
}

std::optional<Trace> Unrolling::find_trace(const Term& goal) const {
  Term wanted = goal && keeps_to_ceiling();
  std::optional<z3::model> best = solver_.find(wanted);
  if (!best) return std::nullopt;

  // With the actions fixed, each further question is quick.
  for (const EventTerms& event : events_) {
    wanted = wanted && event.action == best->eval(event.action, true);
  }
  for (const Term& preference : preferences()) {
    if (truth_of(best->eval(preference, true))) {
      wanted = wanted && preference;
    } else if (const auto better = solver_.find(wanted && preference)) {
      wanted = wanted && preference;
      best = better;
    }
  }
  return trace_of(*best);
}

Term Unrolling::keeps_to_ceiling() const {
  const Term ceiling = number(log_ceiling);
  Term keeps = start().source.log <= ceiling;
  for (std::size_t i = 0; i < length(); ++i) {
    const Term& target = events_[i].target;
    keeps = keeps && implies(moves_log(events_[i]),
                             target <= ceiling || target == worlds_[i].source.log + 1);
  }
  return keeps;
}

std::vector<Term> Unrolling::preferences() const {
  const auto& [log, max, min, last_uncaptured] = start().source;
  std::vector<Term> wishes = {max == log, min == log, log == number(Readings{}.log)};
  for (std::size_t i = 0; i < length(); ++i) {
    const Term stride = events_[i].target - worlds_[i].source.log;
    wishes.push_back(!events_[i].crashes);
    wishes.push_back(implies(moves_log(events_[i]), stride == 1));
    wishes.push_back(implies(moves_log(events_[i]), stride <= 2));
  }
  return wishes;
}

Trace Unrolling::trace_of(const z3::model& model) const {
  Trace trace;
  const SourceTerms first = evaluated(model, start().source);
  trace.start = {number_of(first.log).value(), number_of(first.max), number_of(first.min).value()};

  std::vector<Lsn> records;
  for (std::size_t i = 0; i < length(); ++i) {
    const EventTerms values = evaluated(model, events_[i]);
    Event& event = trace.events.emplace_back();
    event.action = enumerator_of<Action>(values.action);
    event.crashes = truth_of(values.crashes);
    if (belongs_to_package(event.action)) continue;

    const Lsn target = number_of(values.target).value();
    if (writes_log(event.action)) {
      event.stride = Stride::at;
      event.amount = target;
      if (event.action != Action::activity) records.push_back(target);
    } else {
      const SourceTerms source = evaluated(model, worlds_[i].source);
      const auto old = number_of(event.action == Action::capture ? source.max : source.min);
      event.count = static_cast<std::int32_t>(
          std::ranges::count_if(records, [&](Lsn lsn) { return lsn > old && lsn <= target; }));
    }
  }
  return trace;
}

}  // namespace lsncheck::proof
