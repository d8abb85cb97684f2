#include "controllers/proof/rules.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "controllers/subjects/builtin.hpp"
#include "support/errors.hpp"

namespace lsncheck::proof {
namespace {

struct Rule {
  std::string_view name;
  Term fits;
  AnswerTerms gives;
};

Term index_in(std::span<const std::string_view> words, std::string_view word) {
  const auto found = std::ranges::find(words, word);
  assert_that(found != words.end(), "the formulas use only the model's words");
  return code_at(static_cast<std::size_t>(found - words.begin()));
}

Term minus_one(const Term& lsn) { return ite(lsn == 0, lsn, lsn - 1); }

AnswerTerms write(const StateTerms& state) { return {.state = state}; }

AnswerTerms refuse(const StateTerms& state, std::string_view refusal) {
  return {.state = state, .refusal = index_in(vocabulary().refusals, refusal)};
}

/// In the order in which they are tried.
std::vector<Rule> rule_table(const StateTerms& state, const CallTerms& call) {
  using enum StateName;
  using enum Operation;
  const auto& [name, cs, ce, ir_start, ir_end] = state;
  const auto& [operation, log, max, min, lsn] = call;

  const Term ends_load = is(operation, mark_initial_load_end);
  const Term opens = is(operation, get_processing_range);
  const Term marks = is(operation, mark_processed_range);
  const Term position = value_or(cs, ir_start);
  const Term processed = greater_of(cs, ce);
  const auto given_max = [&](const Term& usable, const AnswerTerms& answer) {
    return choose(usable, answer, refuse(state, "no-max-lsn"));
  };

  return {
      {"load-start", is(operation, mark_initial_load_start),
       write({.name = code(ilstart), .ir_start = log})},
      {"cdc-start", is(operation, mark_cdc_start), write({code(tfend), value_or(lsn, log)})},
      {"reset", is(operation, reset_cdc_state),
       given_max(present(max) && max >= min, write({code(tfend), max}))},
      {"bad-state", !is_readable(state), refuse(state, "bad-state")},
      {"load-end", is(name, ilstart) && ends_load,
       write({.name = code(ilend), .ir_start = ir_start, .ir_end = plus_one(log)})},
      {"load-end-only", is(name, initial) && ends_load,
       write({.name = code(ilend), .ir_start = minus_one(min), .ir_end = plus_one(log)})},
      {"update-open", is(name, ilend) && opens,
       given_max(present(max), open_range({code(ilupdate), position, greater_of(position, max),
                                           ir_start, value_or(ir_end, plus_one(log))}))},
      {"update-redo", is(name, ilupdate) && opens,
       open_range({code(ilupdate), cs, ce, ir_start, ir_end})},
      {"update-done", is(name, ilupdate) && marks && present(ir_end) && processed >= ir_end,
       write({code(tfend), processed})},
      {"update-partial", is(name, ilupdate) && marks,
       write({code(ilend), processed, absent(), ir_start, ir_end})},
      {"feed-open", is(name, tfend) && opens,
       given_max(present(max), open_range({code(tfstart), cs, greater_of(cs, max)}))},
      {"feed-redo", is(name, tfstart, tfredo) && opens, open_range({code(tfredo), cs, ce})},
      {"feed-done", is(name, tfstart, tfredo) && marks, write({code(tfend), processed})},
      {"stay-error", is(name, error), refuse(state, "unexpected-operation")},
      {"unexpected", truth(true),
       refuse({code(error), cs, ce, ir_start, ir_end}, "unexpected-operation")},
  };
}

}  // namespace

AnswerTerms model_rules(const StateTerms& state, const CallTerms& call) {
  std::vector<Rule> table = rule_table(state, call);
  for (Rule& rule : table) rule.gives.rule = rule_code(rule.name);
  AnswerTerms answer = table.back().gives;
  for (auto rule = table.rbegin() + 1; rule != table.rend(); ++rule) {
    answer = choose(rule->fits, rule->gives, answer);
  }
  return answer;
}

Term rule_code(std::string_view name) { return index_in(vocabulary().rules, name); }

Term is_readable(const StateTerms& state) {
  using enum StateName;
  const auto& [name, cs, ce, ir_start, ir_end] = state;
  return has_code(name) && implies(is(name, ilstart, ilend, ilupdate), present(ir_start)) &&
         implies(is(name, ilupdate, tfend, tfstart, tfredo), present(cs)) &&
         implies(is(name, ilupdate, tfstart, tfredo), present(ce));
}

Term plus_one(const Term& lsn) { return ite(lsn == number(lsn_max), lsn, lsn + 1); }

RangeTerms range_of(const StateTerms& state) {
  const Term reprocessing = is(state.name, StateName::ilupdate, StateName::tfredo);
  return choose(state.ce > state.cs, RangeTerms{plus_one(state.cs), state.ce, reprocessing}, {});
}

AnswerTerms open_range(const StateTerms& state) { return {state, range_of(state)}; }

}  // namespace lsncheck::proof
