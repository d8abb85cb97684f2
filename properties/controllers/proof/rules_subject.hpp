// Formulas as a controller, so that they can run in the real World and beside the model.
#pragma once

#include "controllers/proof/rules.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck::proof {

StateTerms terms_of(const Fields& fields);
/// Reads a state string with the model's codec.
StateTerms terms_of(std::string_view state);

/// Answers a request by evaluating the formulas on its values. It gives no warnings and no ER.
class RulesSubject final : public Subject {
 public:
  explicit RulesSubject(const Rules& rules) : answer_(rules(state_, call_)) {}

  std::string name() const override { return "the formulas"; }
  void step(const Request& request, Reply& reply) override;

 private:
  StateTerms state_ = variables_like(StateTerms{}, "request");
  CallTerms call_ = variables_like(CallTerms{}, "request");
  AnswerTerms answer_;
};

}  // namespace lsncheck::proof
