#include "controllers/proof/rules_subject.hpp"

#include "controllers/subjects/builtin.hpp"

namespace lsncheck::proof {

StateTerms terms_of(const Fields& fields) {
  return {code(fields.name), number_or_absent(fields.cs), number_or_absent(fields.ce),
          number_or_absent(fields.ir_start), number_or_absent(fields.ir_end)};
}

StateTerms terms_of(std::string_view state) {
  const Parsed fields = model_codec()->parse(state);
  return fields ? terms_of(*fields) : StateTerms{.name = no_code()};
}

void RulesSubject::step(const Request& request, Reply& reply) {
  const Readings& readings = request.readings;
  z3::model values(context());
  set_values(values, state_, terms_of(request.state));
  set_values(values, call_,
             {code(request.operation), number(readings.log), number_or_absent(readings.max),
              number(readings.min), number_or_absent(request.lsn)});
  const auto [state, range, refusal, rule] = evaluated(values, answer_);

  reply = {.state = std::string(request.state)};
  if (index_of_code(state.name)) {
    reply.state = model_codec()->format({.name = enumerator_of<StateName>(state.name),
                                         .cs = number_of(state.cs),
                                         .ce = number_of(state.ce),
                                         .ir_start = number_of(state.ir_start),
                                         .ir_end = number_of(state.ir_end),
                                         .ts = readings.now});
  }
  if (const auto from = number_of(range.from)) {
    reply.range = Range{{*from, number_of(range.to).value()}, truth_of(range.reprocessing)};
  }
  if (const auto index = index_of_code(refusal)) reply.error = vocabulary().refusals[*index];
  reply.rule = vocabulary().rules.at(index_of_code(rule).value());
}

}  // namespace lsncheck::proof
