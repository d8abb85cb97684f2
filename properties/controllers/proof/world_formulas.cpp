#include "controllers/proof/world_formulas.hpp"

namespace lsncheck::proof {
namespace {

template <typename Predicate>
Term action_meets(const EventTerms& event, Predicate predicate) {
  z3::expr_vector cases(context());
  for (const Action action : covered_actions()) {
    if (predicate(action)) cases.push_back(is(event.action, action));
  }
  return mk_or(cases);
}

/// The counterpart of `World::applies`.
Term can_happen(const WorldTerms& world, const EventTerms& event) {
  using enum Action;
  using enum Stage;
  const auto& [log, max, min, last_uncaptured] = world.source;
  const auto& [action, crashes, target] = event;
  const Term& stage = world.package.stage;
  const Term log_grows = target > log && is_lsn(target);

  return implies(crashes, action_meets(event, can_crash_within)) &&
         ((is(action, commit) && log_grows && !is(stage, copied_quiet)) ||
          (is(action, activity) && log_grows) ||
          (is(action, heartbeat) && log_grows && !present(last_uncaptured)) ||
          (is(action, capture) && target > max && target <= last_uncaptured) ||
          (is(action, cleanup) && target > min && target <= max) ||
          (is(action, load_start, snapshot, quiet_copy) && is(stage, idle)) ||
          (is(action, load_end) && is(stage, copying_live)) ||
          (is(action, cdc_start) && is(stage, copied_snapshot, copied_quiet)) ||
          (is(action, reset) && is(stage, idle) && !world.load_unfinished) ||
          (is(action, open) && is(stage, idle) && !world.waits_for_load()) ||
          (is(action, deliver) && is(stage, opened)) || (is(action, mark) && is(stage, read)) ||
          (is(action, crash) && !is(stage, idle)));
}

SourceTerms source_after(const SourceTerms& source, const EventTerms& event) {
  using enum Action;
  const auto& [action, crashes, target] = event;
  const Term catches_up = is(action, capture) && target == source.last_uncaptured;
  return {.log = ite(is(action, commit, activity, heartbeat), target, source.log),
          .max = ite(is(action, heartbeat, capture), target, source.max),
          .min = ite(is(action, cleanup), target, source.min),
          .last_uncaptured =
              ite(is(action, commit), target, ite(catches_up, absent(), source.last_uncaptured))};
}

/// The counterpart of `World::request`. The operation has no code for an event that makes no call.
CallTerms call_of(const WorldTerms& world, const EventTerms& event) {
  Term operation = no_code();
  for (const Action action : covered_actions()) {
    if (const auto asked = operation_of(action)) {
      operation = ite(is(event.action, action), code(*asked), operation);
    }
  }
  return {operation, world.source.log, world.source.max, world.source.min,
          ite(is(world.package.stage, Stage::copied_snapshot), world.package.load_lsn, absent())};
}

/// `accepted` is whether the event's call was stored and not refused.
PackageTerms package_after(const WorldTerms& world, const EventTerms& event, const Term& accepted,
                           const RangeTerms& yielded) {
  using enum Action;
  const auto& [log, max, min, last_uncaptured] = world.source;
  const RangeTerms& range = world.package.range;
  const Term can_read = min <= range.from && range.from <= range.to && range.to <= max;
  const Term delivered = !event.crashes && (!range.exists() || can_read);

  PackageTerms next;  // Every event of a package that is not listed here ends it.
  const auto when = [&](const Term& condition, const PackageTerms& package) {
    next = choose(condition, package, next);
  };
  when(!action_meets(event, belongs_to_package), world.package);
  when(is(event.action, load_start) && accepted, {code(Stage::copying_live), log});
  when(is(event.action, snapshot), {code(Stage::copied_snapshot), log});
  when(is(event.action, quiet_copy), {code(Stage::copied_quiet)});
  when(is(event.action, open) && accepted, {code(Stage::opened), absent(), yielded});
  when(is(event.action, deliver) && delivered, {code(Stage::read), absent(), range});
  return next;
}

/// The counterpart of `judge_range`, in the order of `proved_properties`.
std::array<Judgement, proved_properties.size()> judgements_of(const WorldTerms& world,
                                                              const RangeTerms& range) {
  const auto test = [&](const Term& premise, const Term& holds) {
    const Term tested = range.exists() && premise;
    return Judgement{tested, tested && !holds};
  };
  const Term& max = world.source.max;
  return {test(present(world.done), range.from <= world.done + 1),
          test(present(world.marked_end), range.from > world.marked_end),
          test(truth(true), present(max) && range.from <= range.to && range.to <= max)};
}

}  // namespace

std::vector<Action> covered_actions() {
  std::vector<Action> actions = all_of<Action>();
  std::erase_if(actions, [](Action action) {
    return action == Action::clock || action == Action::bare_copy || action == Action::fail;
  });
  return actions;
}

Members WorldTerms::members() {
  return joined(joined(joined(source.members(), stored.members()), package.members()),
                {{"done", &done},
                 {"marked-end", &marked_end},
                 {"started", &started},
                 {"load-unfinished", &load_unfinished}});
}

Term StepTerms::violates_any() const {
  z3::expr_vector violations(context());
  for (const Judgement& judgement : judgements) violations.push_back(judgement.violated);
  return mk_or(violations);
}

Members StepTerms::members() {
  Members all = joined(joined({{"enabled", &enabled}}, after.members()), yielded.members());
  for (auto& [tested, violated] : judgements) {
    all = joined(all, {{"tested", &tested}, {"violated", &violated}});
  }
  return all;
}

Term is_fresh(const SourceTerms& source) { return !present(source.max) || source.max < source.min; }

Term is_start(const WorldTerms& world) {
  const auto& [log, max, min, last_uncaptured] = world.source;
  return equal(world, WorldTerms{.source = {log, max, min}}) && is_lsn(log) &&
         is_lsn_or_absent(max) && is_lsn(min) && min <= log + 1 &&
         (is_fresh(world.source) || max == log);
}

StepTerms step_of(const WorldTerms& world, const EventTerms& event, const Rules& rules) {
  using enum Action;
  const auto& [log, max, min, last_uncaptured] = world.source;
  const auto& [stage, load_lsn, range] = world.package;
  const CallTerms call = call_of(world, event);
  const AnswerTerms answer = rules(world.stored, call);

  const Term stores = has_code(call.operation) && !event.crashes;
  const Term accepted = stores && !has_code(answer.refusal);
  // A range is judged even if the package dies before it stores the string.
  const RangeTerms yielded =
      choose(is(event.action, open) && !has_code(answer.refusal), answer.range, {});

  const Term begins_load = is(event.action, load_start, snapshot, quiet_copy);
  const Term ends_load = is(event.action, load_end, cdc_start) && accepted;
  const Term resets = is(event.action, reset) && accepted;
  const Term marks_range = is(event.action, mark) && accepted && range.exists();

  Term done = ite(begins_load, absent(), world.done);
  done = ite(ends_load, ite(is(stage, Stage::copied_quiet), log, load_lsn), done);
  done = ite(resets, greater_of(greater_of(world.done, max), greater_of(min - 1, number(0))), done);
  done = ite(marks_range, range.to, done);

  const WorldTerms after{.source = source_after(world.source, event),
                         .stored = choose(stores, answer.state, world.stored),
                         .package = package_after(world, event, accepted, yielded),
                         .done = done,
                         .marked_end = ite(begins_load || resets, absent(),
                                           ite(marks_range, range.to, world.marked_end)),
                         .started = world.started || ends_load || resets,
                         .load_unfinished = begins_load || (world.load_unfinished && !ends_load)};
  return {can_happen(world, event), after, yielded, judgements_of(world, yielded)};
}

}  // namespace lsncheck::proof
