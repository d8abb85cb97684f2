// The proof holds for the model's rules, and fails in each of the ways that it should.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "controllers/proof/command.hpp"
#include "controllers/proof/wrong_rules.hpp"
#include "support/files.hpp"

namespace lsncheck::proof {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Proof, HoldsForTheModel) {
  const Report report = run_command({});
  EXPECT_EQ(report.status, Status::ok);
  EXPECT_THAT(report.text, HasSubstr("\nproved: "));
}

class EachWrongRule : public testing::TestWithParam<WrongRule> {};

TEST_P(EachWrongRule, IsRefutedByARunThatTheWorldConfirms) {
  const Proof proof = prove(rules_with(GetParam()), {});
  EXPECT_FALSE(proof.obligations_hold());
  ASSERT_TRUE(proof.counterexample);
  EXPECT_THAT(proof.counterexample->violations,
              testing::Contains(testing::Field(&Violation::property, GetParam().breaks)))
      << proof.counterexample->text;
  EXPECT_EQ(report_of(proof, {}).status, Status::refuted);
}

std::string test_name(const testing::TestParamInfo<WrongRule>& wrong) {
  std::string name(wrong.param.name);
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Proof, EachWrongRule,
                         testing::ValuesIn(wrong_rules().begin(), wrong_rules().end()), test_name);

TEST(Proof, GivesAShortestRunAndSaysWhenItHasNone) {
  const Report found = run_command({"--wrong", "jump-to-min", "--depth=4"});
  EXPECT_EQ(found.status, Status::refuted);
  EXPECT_THAT(found.text, testing::ContainsRegex("   4  GetProcessingRange.*<- no-missed-range"));

  const Report none = run_command({"--wrong", "jump-to-min", "--depth=3"});
  EXPECT_EQ(none.status, Status::cannot_judge);
  EXPECT_THAT(none.text, HasSubstr("step: open breaks \"the stored position is not above done\""));
  EXPECT_THAT(none.text, HasSubstr("may be unreachable"));
}

TEST(Proof, FailsForAMistakeThatShowsOnlyAtAllOnes) {
  const WrongRule wraps{
      .replaces = "feed-open",
      .mistake = [](const StateTerms& before, const CallTerms& call, AnswerTerms& answer) {
        answer.range =
            choose(before.cs == number(lsn_max), RangeTerms{number(0), call.max}, answer.range);
      }};
  const Limits limits{.depth = 3};
  const Report report = report_of(prove(rules_with(wraps), limits), limits);
  EXPECT_EQ(report.status, Status::cannot_judge);
  EXPECT_THAT(report.text, HasSubstr("property: open violates no-repeated-range"));
  EXPECT_THAT(report.text, testing::ContainsRegex("CS +" + lsn_text(lsn_max)));
}

TEST(Proof, IsVacuousForRulesThatRefuseEveryUpdateRun) {
  const Rules refusing = [](const StateTerms& state, const CallTerms& call) {
    const AnswerTerms refusal{.state = state, .refusal = code_at(0), .rule = code_at(0)};
    return choose(is(call.operation, Operation::get_processing_range), refusal,
                  model_rules(state, call));
  };
  // The model's rules yield a range within three events.
  const Limits limits{.depth = 3};
  const std::string unreached = "a range that valid-range judges";
  EXPECT_THAT(report_of(prove(model_rules, limits), limits).text,
              testing::Not(HasSubstr(unreached)));

  const Proof proof = prove(refusing, limits);
  EXPECT_TRUE(proof.obligations_hold());
  const Report report = report_of(proof, limits);
  EXPECT_EQ(report.status, Status::cannot_judge);
  EXPECT_THAT(report.text, HasSubstr(unreached));
}

TEST(Proof, CannotJudgeWithoutAnAnswerFromZ3) {
  EXPECT_THROW(prove(model_rules, {.time = std::chrono::seconds(0)}), CannotJudge);

  // The least solution has sixteen digits.
  const auto cube = [](const char* name) {
    const Term root = context().int_const(name);
    return root * root * root;
  };
  const Solver solver(Deadline::clock::now() + std::chrono::milliseconds(200));
  EXPECT_THAT([&] { solver.find(cube("x") + cube("y") + cube("z") == 33); },
              ThrowsMessage<CannotJudge>(HasSubstr("Z3 gave no answer")));
}

TEST(Command, RefusesBadArguments) {
  const auto refuses = [](const std::vector<std::string_view>& arguments, const char* message) {
    EXPECT_THAT([&] { run_command(arguments); }, ThrowsMessage<CannotJudge>(HasSubstr(message)));
  };
  refuses({"--wrong", "none"}, "no wrong rule is called \"none\"");
  refuses({"--wrong"}, "--wrong needs a value");
  refuses({"--wrong=jump-to-min", "--wrong=reset-to-log"}, "only once");
  refuses({"--depth", "0"}, "--depth takes a number");
  refuses({"--timeout=1s"}, "--timeout takes a number");
  refuses({"jump-to-min"}, "unexpected argument");
}

TEST(Command, ListsEachWrongRuleAsTheManualDoes) {
  const std::string list = run_command({"--list"}).text;
  const std::string manual = read_file("docs/proof.md", 1U << 20U);
  EXPECT_GE(wrong_rules().size(), 10U);
  for (const WrongRule& wrong : wrong_rules()) {
    EXPECT_THAT(list, HasSubstr(wrong.name));
    EXPECT_THAT(manual, HasSubstr("`" + std::string(wrong.name) + "`"));
  }
}

}  // namespace
}  // namespace lsncheck::proof
