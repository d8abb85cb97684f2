// The step formulas give what model::step gives.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "controllers/proof/rules_subject.hpp"
#include "controllers/proof/test_draws.hpp"
#include "controllers/proof/wrong_rules.hpp"
#include "controllers/subjects/builtin.hpp"
#include "controllers/trace/text_form.hpp"

namespace lsncheck::proof {
namespace {

constexpr std::uint64_t cases_for_each_pair = 100;

struct StepCase {
  Fields fields;
  Call call;

  Request request() const { return {call.operation, call.state, call.readings, call.lsn}; }
};

/// Any components, whether or not the state needs them, and any readings.
StepCase draw_step(StateName name, Operation operation) {
  const Lsn boundary = draw_boundary();
  const auto lsn = [&] { return draw_near(draw_one_in(5) ? draw_boundary() : boundary); };
  const auto maybe = [&] { return draw_one_in(6) ? std::nullopt : std::optional(lsn()); };

  Fields fields;
  if (name != StateName::initial) fields = {name, maybe(), maybe(), maybe()};
  if (fields.ir_start) fields.ir_end = maybe();
  if (name != StateName::initial && draw_one_in(4)) fields.er = "an earlier error";
  return {fields, {operation, model_codec()->format(fields), {lsn(), maybe(), lsn()}, maybe()}};
}

/// The same number for every state and operation.
std::vector<StepCase> step_cases() {
  std::vector<StepCase> cases;
  for (const StateName name : all_of<StateName>()) {
    for (const Operation operation : all_of<Operation>()) {
      const auto generator = rc::gen::exec([=] { return draw_step(name, operation); });
      for (std::uint64_t i = 0; i < cases_for_each_pair; ++i) {
        cases.push_back(drawn(generator, cases.size()));
      }
    }
  }
  return cases;
}

/// The reply as text, less what the formulas leave out.
std::string covered_answer(Subject& subject, const StepCase& step) {
  Reply reply;
  subject.step(step.request(), reply);
  if (Parsed fields = model_codec()->parse(reply.state)) {
    fields->ts = 0;
    fields->er.reset();
    reply.state = model_codec()->format(*fields);
  }
  std::string text = reply.rule + " " + reply.state + " " + reply.error.value_or("accepted");
  if (reply.range) text += " " + span_text(*reply.range) + (reply.range->reprocessing ? " R" : "");
  return text;
}

TEST(Rules, GiveWhatTheModelGivesAndEveryRuleIsReached) {
  RulesSubject formulas(model_rules);
  const auto model = model_subject();
  std::map<std::string, int> reached;
  for (const StepCase& step : step_cases()) {
    const Call& call = step.call;
    ASSERT_EQ(covered_answer(formulas, step), covered_answer(*model, step))
        << name_of(call.operation) << " " << call.state << " " << readings_text(call.readings);
    ASSERT_EQ(truth_of(is_readable(terms_of(step.fields)).simplify()),
              model_codec()->parse(call.state).has_value())
        << call.state;

    Reply reply;
    model->step(step.request(), reply);
    ++reached[reply.rule + (reply.error ? " refuses" : "")];
    reached[reply.rule + " yields"] += reply.range.has_value();
    reached[reply.rule + " yields nothing"] += !reply.range && !reply.error;
    reached["all ones plus one"] += reply.rule == "load-end" && call.readings.log == lsn_max;
    reached["zero minus one"] += reply.rule == "load-end-only" && call.readings.min == 0;
    reached["a range to all ones"] += reply.range && reply.range->to == lsn_max;
    reached["a range from one"] += reply.range && reply.range->from == 1;
  }

  std::vector<std::string> wanted = {
      "reset refuses",  "update-open refuses", "feed-open refuses", "all ones plus one",
      "zero minus one", "a range to all ones", "a range from one"};
  const std::set<std::string_view> only_refuse = {"bad-state", "stay-error", "unexpected"};
  for (const std::string_view rule : vocabulary().rules) {
    wanted.push_back(std::string(rule) + (only_refuse.contains(rule) ? " refuses" : ""));
  }
  for (const std::string rule : {"update-open", "update-redo", "feed-open", "feed-redo"}) {
    wanted.insert(wanted.end(), {rule + " yields", rule + " yields nothing"});
  }
  for (const std::string& name : wanted) EXPECT_GE(reached[name], 2) << name;
}

TEST(Rules, TheComparisonTellsEachWrongRuleFromTheModel) {
  const std::vector<StepCase> cases = step_cases();
  const auto model = model_subject();
  for (const WrongRule& wrong : wrong_rules()) {
    RulesSubject formulas(rules_with(wrong));
    const auto differs = [&](const StepCase& step) {
      const std::string expected = covered_answer(*model, step);
      return expected.starts_with(wrong.replaces) && covered_answer(formulas, step) != expected;
    };
    EXPECT_TRUE(std::ranges::any_of(cases, differs)) << wrong.name;
  }
}

}  // namespace
}  // namespace lsncheck::proof
