// The rules of model/machine.cpp as formulas. They leave out TS, ER's text and the warnings, which
// no rule and no event of the world reads. rules_test.cpp compares them with the model.
#pragma once

#include <functional>
#include <string_view>

#include "controllers/proof/terms.hpp"
#include "controllers/subjects/codec.hpp"

namespace lsncheck::proof {

/// What a state string holds.
struct StateTerms {
  Term name = code(StateName::initial);  ///< No code for a string that cannot be parsed.
  Term cs = absent();
  Term ce = absent();
  Term ir_start = absent();
  Term ir_end = absent();

  Members members() {
    return {
        {"state", &name}, {"CS", &cs}, {"CE", &ce}, {"IR-start", &ir_start}, {"IR-end", &ir_end}};
  }
};

struct CallTerms {
  Term operation = no_code();
  Term log = absent();
  Term max = absent();
  Term min = absent();
  Term lsn = absent();  ///< The snapshot's LSN, for MarkCdcStart.

  Members members() {
    return {{"operation", &operation}, {"log", &log}, {"max", &max}, {"min", &min}, {"lsn", &lsn}};
  }
};

/// Both ends are absent where there is no range.
struct RangeTerms {
  Term from = absent();
  Term to = absent();
  Term reprocessing = truth(false);

  Term exists() const { return present(from); }
  Members members() { return {{"from", &from}, {"to", &to}, {"reprocessing", &reprocessing}}; }
};

struct AnswerTerms {
  StateTerms state;
  RangeTerms range;
  Term refusal = no_code();  ///< An index into `vocabulary().refusals`.
  Term rule = no_code();     ///< An index into `vocabulary().rules`.

  Members members() {
    return joined(joined(state.members(), range.members()),
                  {{"refusal", &refusal}, {"rule", &rule}});
  }
};

/// One step of a controller.
using Rules = std::function<AnswerTerms(const StateTerms&, const CallTerms&)>;

/// The counterpart of `model::step`.
AnswerTerms model_rules(const StateTerms& state, const CallTerms& call);

/// The value of `AnswerTerms::rule` for the rule of that name.
Term rule_code(std::string_view name);

/// Whether the state has a name, and the components that go with that name.
Term is_readable(const StateTerms& state);

/// Stops at all ones.
Term plus_one(const Term& lsn);

/// CS+1 to CE, or no range where CE is not above CS.
RangeTerms range_of(const StateTerms& state);

/// Stores the state and yields its range.
AnswerTerms open_range(const StateTerms& state);

}  // namespace lsncheck::proof
