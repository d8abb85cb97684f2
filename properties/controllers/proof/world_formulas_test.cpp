// The world's formulas and the real World take the same steps, and judge them alike.
#include <gtest/gtest.h>

#include <map>

#include "controllers/proof/rules_subject.hpp"
#include "controllers/proof/test_draws.hpp"
#include "controllers/proof/world_formulas.hpp"
#include "controllers/proof/wrong_rules.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/trace/text_form.hpp"
#include "controllers/world/world.hpp"

namespace lsncheck::proof {
namespace {

using Counts = std::map<std::string, int>;

struct Move {
  Event event;
  bool goes_on = false;  ///< Replaces the action by the next step of the package, or of a new run.
};

struct Script {
  Readings start;
  std::vector<Move> moves;
};

Readings draw_start() {
  const Lsn log = std::min(draw_near(draw_boundary()), log_ceiling);
  const Lsn min = std::min(draw_near(log), log + 1);
  if (draw_one_in(4)) return {log, std::nullopt, min};
  return {log, min > 0 && draw_one_in(4) ? min - 1 : log, min};
}

Move draw_move() {
  using enum Action;
  Move move{.goes_on = draw_one_in(2)};
  Event& event = move.event;
  event.action = draw_one_in(2) ? draw_from(covered_actions())
                                : draw_from(std::array{commit, heartbeat, capture, cleanup});
  event.crashes = draw_one_in(7);
  event.count = static_cast<std::int32_t>(draw_below(3));
  event.amount = 1 + draw_below(2);
  if (draw_one_in(10)) {
    event.stride = Stride::ones;
    event.amount = draw_from(std::array{8U, 64U, 79U});
  }
  return move;
}

Script draw_script() {
  Script script{draw_start()};
  for (int i = 0; i < 60; ++i) script.moves.push_back(draw_move());
  return script;
}

/// Each side goes on from its own state, so a difference in what the World keeps private shows in
/// a later step.
class Lockstep {
 public:
  Lockstep(const Rules& rules, Subject& subject)
      : subject_(subject), step_(step_of(before_, event_, rules)) {}

  /// Returns at the first difference.
  void run(const Script& script) {
    World world(script.start, subject_.capabilities(), {});
    WorldTerms values{.source = {number(script.start.log), number_or_absent(script.start.max),
                                 number(script.start.min)}};
    ASSERT_TRUE(truth_of(is_start(values).simplify()));
    Trace trace{.start = script.start};
    for (const Move& move : script.moves) {
      trace.events.push_back(event_of(move, world));
      compare_step(world, values, trace.events.back());
      ASSERT_FALSE(testing::Test::HasFailure()) << write_trace(trace);
    }
  }

  Counts counts;
  Tally tally;

 private:
  static Event event_of(const Move& move, const World& world) {
    Event event = move.event;
    if (move.goes_on) {
      event.action = world.next_clean_step().value_or(Event{.action = Action::open}).action;
    }
    event.crashes = event.crashes && can_crash_within(event.action);
    return event;
  }

  StepTerms formulas_at(const WorldTerms& world, const Event& event, Lsn target) const {
    z3::model values(context());
    set_values(values, before_, world);
    set_values(values, event_, {code(event.action), truth(event.crashes), number(target)});
    return evaluated(values, step_);
  }

  void compare_step(World& world, WorldTerms& values, const Event& event) {
    const std::string name = std::string(name_of(event.action)) + (event.crashes ? " crashes" : "");
    const Lsn log = world.source().readings().log;
    if (!world.applies(event)) {
      ++counts[name + " cannot happen"];
      expect_disabled(world, values, event);
      return;
    }
    ++counts[name];

    const Tally earlier = tally;
    Observations seen(tally);
    if (operation_of(event.action)) {
      Reply reply;
      subject_.step(world.request(event), reply);
      world.answer(event, reply, seen);
      counts[name + " is refused"] += reply.error.has_value();
    } else {
      counts["a read fails"] += world.apply(event, seen).read_failed;
    }

    const Readings& now = world.source().readings();
    Lsn target = destination(event, log);
    if (event.action == Action::capture) target = now.max.value();
    if (event.action == Action::cleanup) target = now.min;
    const StepTerms step = formulas_at(values, event, target);
    EXPECT_TRUE(truth_of(step.enabled));
    values = step.after;
    expect_same(world, values);

    for (std::size_t i = 0; i < proved_properties.size(); ++i) {
      const Property property = proved_properties[i];
      const bool tested = tally.tested[index_of(property)] > earlier.tested[index_of(property)];
      const bool violated =
          std::ranges::count(seen.violations(), property, &Violation::property) > 0;
      EXPECT_EQ(truth_of(step.judgements[i].tested), tested) << name_of(property);
      EXPECT_EQ(truth_of(step.judgements[i].violated), violated) << name_of(property);
      counts[std::string(name_of(property)) + " holds"] += tested && !violated;
      counts[std::string(name_of(property)) + " fails"] += violated;
    }
  }

  /// The formulas allow more only in cleanup between records, and in jumps above `log_ceiling`.
  void expect_disabled(const World& world, const WorldTerms& values, const Event& event) const {
    const Readings& now = world.source().readings();
    Lsn target = destination(event, now.log);
    if (event.action == Action::cleanup) target = now.max.value_or(0) + 1;
    if (event.action == Action::capture) target = now.log;
    if (writes_log(event.action) && target > log_ceiling) target = lsn_max + 1;
    EXPECT_FALSE(truth_of(formulas_at(values, event, target).enabled));
  }

  static void expect_same(const World& world, const WorldTerms& values) {
    const Readings& readings = world.source().readings();
    EXPECT_EQ(number_of(values.source.log), readings.log);
    EXPECT_EQ(number_of(values.source.max), readings.max);
    EXPECT_EQ(number_of(values.source.min), readings.min);
    EXPECT_EQ(number_of(values.source.last_uncaptured).has_value(),
              world.source().uncaptured() > 0);
    EXPECT_EQ(number_of(values.done), world.ledger().done());
    EXPECT_EQ(number_of(values.marked_end), world.ledger().marked_end());
    EXPECT_EQ(truth_of(values.load_unfinished) || !truth_of(values.started),
              world.waits_for_load());

    const Request mark = world.request({.action = Action::mark});
    EXPECT_TRUE(truth_of(equal(values.stored, terms_of(mark.state)).simplify())) << mark.state;
    const auto& [stage, load_lsn, range] = values.package;
    ASSERT_EQ(number_of(range.from).has_value(), mark.range.has_value());
    if (mark.range) {
      EXPECT_EQ(
          (Range{{*number_of(range.from), *number_of(range.to)}, truth_of(range.reprocessing)}),
          mark.range);
    }
    const bool in_snapshot = enumerator_of<Stage>(stage) == Stage::copied_snapshot;
    EXPECT_EQ(in_snapshot ? number_of(load_lsn) : std::nullopt, mark.lsn);
    EXPECT_EQ(enumerator_of<Stage>(stage) == Stage::idle, !world.next_clean_step());
  }

  Subject& subject_;
  WorldTerms before_ = variables_like(WorldTerms{}, "test");
  EventTerms event_ = variables_like(EventTerms{}, "test");
  StepTerms step_;
};

void run_scripts(Lockstep& lockstep, std::uint64_t first, std::uint64_t count) {
  const auto generator = rc::gen::exec(draw_script);
  for (std::uint64_t i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    lockstep.run(drawn(generator, first + i));
  }
}

TEST(WorldFormulas, TakeTheStepsOfTheWorldThatRunsTheModel) {
  const auto model = model_subject();
  Lockstep lockstep(model_rules, *model);
  run_scripts(lockstep, 0, 120);

  std::vector<std::string> wanted = {"open is refused", "reset is refused", "a read fails"};
  for (const Action action : covered_actions()) {
    const std::string name(name_of(action));
    wanted.insert(wanted.end(), {name, name + " cannot happen"});
    if (can_crash_within(action)) wanted.push_back(name + " crashes");
  }
  for (const Property property : proved_properties) {
    wanted.push_back(std::string(name_of(property)) + " holds");
  }
  for (const std::string& name : wanted) EXPECT_GE(lockstep.counts[name], 3) << name;

  using enum Condition;
  for (const Condition condition :
       {active_load, snapshot_load, quiet_load, reset, reload, commit_during_load, null_max,
        max_below_min, capture_lag, capture_during_run, idle_source, retention_gap}) {
    EXPECT_GE(lockstep.tally.conditions[index_of(condition)], 3U) << name_of(condition);
  }
}

TEST(WorldFormulas, FailWhereTheRealInvariantsFail) {
  Counts counts;
  std::uint64_t first = 1000;
  for (const WrongRule& wrong : wrong_rules()) {
    SCOPED_TRACE(wrong.name);
    RulesSubject subject(rules_with(wrong));
    Lockstep lockstep(rules_with(wrong), subject);
    run_scripts(lockstep, first += 100, 5);
    for (const auto& [name, count] : lockstep.counts) counts[name] += count;
  }
  for (const Property property : proved_properties) {
    EXPECT_GE(counts[std::string(name_of(property)) + " fails"], 3) << name_of(property);
  }
}

TEST(WorldFormulas, TreatRefusalsAsTheWorldDoes) {
  // The model refuses no mark and no step of a load in this world, so these rules do, by `log`.
  const Rules refusing = [](const StateTerms& state, const CallTerms& call) {
    AnswerTerms answer = model_rules(state, call);
    const Term refuses = ite(is(call.operation, Operation::mark_initial_load_start),
                             mod(call.log, 5) == 0, mod(call.log, 2) == 0);
    answer.refusal = ite(refuses, code_at(0), answer.refusal);
    return answer;
  };
  RulesSubject subject(refusing);
  Lockstep lockstep(refusing, subject);
  run_scripts(lockstep, 9000, 50);
  for (const Action action : covered_actions()) {
    if (!operation_of(action)) continue;
    EXPECT_GE(lockstep.counts[std::string(name_of(action)) + " is refused"], 1) << name_of(action);
  }
}

TEST(WorldFormulas, StartWhereTheWorldStarts) {
  int valid = 0;
  const auto generator = rc::gen::exec([] {
    const Lsn boundary = std::min(draw_boundary(), log_ceiling - 2);
    const auto max = draw_one_in(5) ? std::nullopt : std::optional(draw_near(boundary));
    return Readings{draw_near(boundary), max, draw_near(boundary)};
  });
  constexpr int cases = 500;
  for (std::uint64_t i = 0; i < cases; ++i) {
    const Readings start = drawn(generator, i);
    const WorldTerms values{
        .source = {number(start.log), number_or_absent(start.max), number(start.min)}};
    ASSERT_EQ(truth_of(is_start(values).simplify()), is_valid_start(start)) << readings_text(start);
    valid += is_valid_start(start);
  }
  EXPECT_GE(std::min(valid, cases - valid), 100);
}

}  // namespace
}  // namespace lsncheck::proof
