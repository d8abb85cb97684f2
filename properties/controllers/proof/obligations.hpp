// The proof: induction, then either a check that it is not vacuous or a search for a real run that
// refutes the rules. docs/proof.md says what it proves and assumes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controllers/proof/solver.hpp"
#include "controllers/proof/timeline.hpp"

namespace lsncheck::proof {

struct Limits {
  std::size_t depth = 12;  ///< Events in a run that is searched for. Induction has no such bound.
  std::chrono::seconds time{300};
};

struct Obligation {
  std::string name;
  std::string claim;
  /// Where the claim fails, and the values for which it does. They need not be reachable.
  std::optional<std::string> failure;
};

/// A situation that must be reachable, or an obligation could hold for want of cases.
struct Situation {
  std::string name;
  std::optional<std::size_t> events;  ///< The length of the shortest run that gets there.
};

struct Proof {
  std::vector<Obligation> obligations;
  std::vector<Situation> situations;       ///< Searched for only if every obligation holds.
  std::optional<Timeline> counterexample;  ///< Searched for only if one fails.

  bool obligations_hold() const;
  bool proved() const;
};

/// Throws CannotJudge if Z3 leaves any question open.
Proof prove(const Rules& rules, const Limits& limits);

}  // namespace lsncheck::proof
