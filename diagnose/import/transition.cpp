#include "diagnose/import/transition.hpp"

namespace lsncheck::diagnose {
namespace {

using namespace cdcstate;
using Kind = Transition::Kind;

constexpr std::array running = {Operation::mark_processed_range, Operation::get_processing_range,
                                Operation::mark_initial_load_end};

/// A history does not record what the source reported, but a new state shows what it must have.
Source witness(const State& after) {
  Source source{.max = after.ce.value_or(Lsn()), .now = after.ts};
  if (after.ir) {
    source.log = after.ir->end ? after.ir->end->previous() : after.ir->start;
    source.min = after.ir->start.next();
  }
  return source;
}

/// The wording of an error is free.
bool same(State ours, const State& theirs) {
  if (ours.name == StateName::error) ours.er = theirs.er;
  return ours == theirs;
}

/// No string with these names has been published, so any of their components may be otherwise.
bool has_inferred_shape(const State& state) {
  return state.name == StateName::ilend || state.name == StateName::ilupdate ||
         state.name == StateName::error;
}

Kind kind_of_difference(const StateStep& ours, const State& theirs) {
  const bool only_adds =
      ours.state.cs == theirs.cs && (!ours.state.ce || ours.state.ce == theirs.ce);
  return only_adds || has_inferred_shape(theirs) || !evidence(ours.rule).wholly_documented
             ? Kind::variant
             : Kind::altered;
}

}  // namespace

bool is_open(const State& state) {
  return !step(state, Operation::mark_processed_range, {}).refusal;
}

std::optional<Lsn> position_of(const State& state) {
  if (state.name == StateName::ilstart) return std::nullopt;
  const State opened = step(state, Operation::get_processing_range, {.max = Lsn()}).state;
  // ERROR opens nothing, but keeps the components of the state that it interrupted.
  if (!opened.cs && opened.ir && opened.ir->end) return opened.ir->start;
  return opened.cs;
}

Transition transition(const State& before, const State& after) {
  const Source source = witness(after);
  std::optional<Transition> nearest;
  for (const Operation operation : running) {
    const StateStep ours = step(before, operation, source);
    if (ours.state.name != after.name) continue;
    const bool marks = operation == Operation::mark_processed_range && !ours.refusal;
    if (ours.written && same(ours.state, after)) return {Kind::follows, ours.rule, marks};
    if (!nearest) nearest = {kind_of_difference(ours, after), ours.rule};
  }
  if (const StateStep ours = step(before, Operation::mark_initial_load_start, source);
      ours.state.name == after.name) {
    return {same(ours.state, after) ? Kind::follows : Kind::variant, ours.rule};
  }

  // Whether a mark leads to TFEND or to ILEND is inferred, so either may stand for the other.
  const StateStep marked = step(before, Operation::mark_processed_range, source);
  const bool falls_back = before.name == StateName::ilupdate && after.name == StateName::ilend;
  if (!marked.refusal && (falls_back || after.name == StateName::tfend)) {
    const bool marks = position_of(after) == position_of(marked.state);
    if (marks || falls_back) return {Kind::variant, marked.rule, marks};
  }
  if (const StateStep ours = step(before, {Operation::mark_cdc_start, after.cs}, source);
      ours.state.name == after.name) {
    return {Kind::restart, ours.rule};
  }
  return nearest.value_or(Transition{});
}

bool continues(const State& before, const State& after) {
  const Source source = witness(after);
  for (const Operation operation : running) {
    const StateStep ours = step(before, operation, source);
    if (!ours.refusal && ours.state == after) return true;
  }
  return false;
}

}  // namespace lsncheck::diagnose
