// What holds of every world that the model's rules can reach. It is proved, never assumed.
#pragma once

#include <string_view>
#include <vector>

#include "controllers/proof/world_formulas.hpp"

namespace lsncheck::proof {

struct Clause {
  std::string_view meaning;
  Term holds;
};

std::vector<Clause> invariant_clauses(const WorldTerms& world);

/// All of the clauses.
Term inductive_invariant(const WorldTerms& world);

}  // namespace lsncheck::proof
