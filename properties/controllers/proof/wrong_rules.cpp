#include "controllers/proof/wrong_rules.hpp"

#include <array>

namespace lsncheck::proof {
namespace {

using Before = const StateTerms&;
using Given = const CallTerms&;

/// Opens another range in the same state.
void reopen(AnswerTerms& answer, const Term& cs, const Term& ce) {
  answer.state.cs = cs;
  answer.state.ce = ce;
  answer.range = range_of(answer.state);
}

void start_range_at(AnswerTerms& answer, const Term& from) {
  answer.range.from = ite(answer.range.exists(), from, absent());
}

Term as_signed(const Term& lsn) {
  return ite(lsn >= number(power_of_two(79)), lsn - number(power_of_two(80)), lsn);
}

constexpr auto all_wrong_rules = std::to_array<WrongRule>({
    {"mark-rereads-max", "the mark reads max again in place of CE", "feed-done",
     Property::no_missed_range,
     [](Before, Given call, AnswerTerms& answer) {
       answer.state.cs = greater_of(answer.state.cs, call.max);
     }},
    {"mark-stores-next", "the mark stores the next LSN to read, so one is added twice", "feed-done",
     Property::no_missed_range,
     [](Before, Given, AnswerTerms& answer) { answer.state.cs = plus_one(answer.state.cs); }},
    {"resume-after-partial", "a restart resumes after a range that was never marked", "feed-redo",
     Property::no_missed_range,
     [](Before before, Given call, AnswerTerms& answer) {
       reopen(answer, before.ce, greater_of(before.ce, call.max));
     }},
    {"jump-to-min", "a position below min silently jumps to min", "feed-open",
     Property::no_missed_range,
     [](Before before, Given call, AnswerTerms& answer) {
       reopen(answer, greater_of(before.cs, call.min - 1), answer.state.ce);
     }},
    {"first-range-from-ir-end", "the first range after a load starts from IR's end", "update-open",
     Property::no_missed_range,
     [](Before before, Given call, AnswerTerms& answer) {
       const Term position = value_or(before.cs, answer.state.ir_end);
       reopen(answer, position, greater_of(position, call.max));
     }},
    {"snapshot-lsn-ignored", "MarkCdcStart ignores the LSN that it is given", "cdc-start",
     Property::no_missed_range,
     [](Before, Given call, AnswerTerms& answer) { answer.state.cs = call.log; }},
    {"reset-to-log", "a reset takes the log's end in place of max", "reset",
     Property::no_missed_range,
     [](Before, Given call, AnswerTerms& answer) { answer.state.cs = call.log; }},
    {"start-at-last", "a range starts at the last LSN processed, not after it", "feed-open",
     Property::no_repeated_range,
     [](Before before, Given, AnswerTerms& answer) { start_range_at(answer, before.cs); }},
    {"mark-keeps-position", "the mark leaves CS where it was", "feed-done",
     Property::no_repeated_range,
     [](Before before, Given, AnswerTerms& answer) { answer.state.cs = before.cs; }},
    {"update-ends-at-ir-end", "the run that passes the load's end stores that end, not its own",
     "update-done", Property::no_repeated_range,
     [](Before before, Given, AnswerTerms& answer) { answer.state.cs = before.ir_end; }},
    {"fallback-drops-cs", "falling back to ILEND forgets CS", "update-partial",
     Property::no_repeated_range,
     [](Before, Given, AnswerTerms& answer) { answer.state.cs = absent(); }},
    {"redo-reads-past-ce", "a redo reads as far as the new max, but keeps the old CE", "feed-redo",
     Property::no_repeated_range,
     [](Before before, Given call, AnswerTerms& answer) {
       answer.range = range_of({answer.state.name, before.cs, greater_of(before.ce, call.max)});
     }},
    {"carry-dropped-64", "the increment does not carry out of the low 64 bits", "feed-open",
     Property::no_repeated_range,
     [](Before before, Given, AnswerTerms& answer) {
       const Term ones = number(low_ones(64));
       const Term carries = mod(before.cs, number(power_of_two(64))) == ones;
       start_range_at(answer, ite(carries, before.cs - ones, before.cs + 1));
     }},
    {"range-ends-at-log", "a range ends at the log's end in place of max", "feed-open",
     Property::valid_range,
     [](Before before, Given call, AnswerTerms& answer) { reopen(answer, before.cs, call.log); }},
    {"idle-range-inverted", "an idle source yields from > to", "feed-open", Property::valid_range,
     [](Before before, Given, AnswerTerms& answer) {
       answer.range = {plus_one(before.cs), answer.state.ce};
     }},
    {"compare-signed", "CS and max compare as signed 80-bit numbers", "feed-open",
     Property::valid_range,
     [](Before before, Given call, AnswerTerms& answer) {
       const Term is_new = as_signed(call.max) > as_signed(before.cs);
       answer.state.ce = ite(is_new, call.max, before.cs);
       answer.range = choose(is_new, RangeTerms{plus_one(before.cs), call.max}, {});
     }},
});

}  // namespace

std::span<const WrongRule> wrong_rules() { return all_wrong_rules; }

Rules rules_with(const WrongRule& wrong) {
  return [wrong](const StateTerms& state, const CallTerms& call) {
    const AnswerTerms right = model_rules(state, call);
    AnswerTerms changed = right;
    wrong.mistake(state, call, changed);
    return choose(right.rule == rule_code(wrong.replaces) && !has_code(right.refusal), changed,
                  right);
  };
}

}  // namespace lsncheck::proof
