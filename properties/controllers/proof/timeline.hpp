// Runs a counterexample in the real World, and says what happened there.
#pragma once

#include <string>
#include <vector>

#include "controllers/proof/rules.hpp"
#include "controllers/world/observations.hpp"

namespace lsncheck::proof {

struct Timeline {
  std::string text;                   ///< One line for the start, and one for each event.
  std::vector<Violation> violations;  ///< As the real invariants report them.
};

/// Every event of the trace must be able to happen. There is no closing phase.
Timeline run_in_world(const Trace& trace, const Rules& rules);

}  // namespace lsncheck::proof
