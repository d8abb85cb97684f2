// Mistakes, each in one rule, that show that the proof can fail.
#pragma once

#include <span>
#include <string_view>

#include "controllers/proof/rules.hpp"
#include "controllers/trace/property.hpp"

namespace lsncheck::proof {

struct WrongRule {
  /// Changes the answer that the model's rule gives.
  using Mistake = void (*)(const StateTerms& before, const CallTerms& call, AnswerTerms& answer);

  std::string_view name;
  std::string_view meaning;
  std::string_view replaces;  ///< One of the model's rules.
  Property breaks;            ///< For the list and the tests. The search does not read it.
  Mistake mistake;
};

std::span<const WrongRule> wrong_rules();

/// The model's rules with one replaced. Where that rule refuses, it still does.
Rules rules_with(const WrongRule& wrong);

}  // namespace lsncheck::proof
