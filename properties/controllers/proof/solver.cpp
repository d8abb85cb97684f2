#include "controllers/proof/solver.hpp"

#include "support/errors.hpp"

namespace lsncheck::proof {
namespace {

/// Each question gets a new solver. Simplifying it whole gains more than an incremental solver does
/// from the earlier questions.
z3::solver new_solver() {
  z3::tactic steps(context(), "simplify");
  for (const char* name : {"propagate-values", "solve-eqs", "simplify", "bit-blast", "solve-eqs"}) {
    steps = steps & z3::tactic(context(), name);
  }
  z3::params simplex(context());
  simplex.set("arith.solver", 2U);
  return (steps & with(z3::tactic(context(), "smt"), simplex)).mk_solver();
}

}  // namespace

std::optional<z3::model> Solver::find(const Term& goal) const {
  using std::chrono::milliseconds;
  const auto left = std::chrono::ceil<milliseconds>(deadline_ - Deadline::clock::now());
  if (left > milliseconds::zero()) {
    z3::solver solver = new_solver();
    solver.set("timeout", static_cast<unsigned>(left.count()));
    for (const Term& assumption : assumptions_) solver.add(assumption);
    solver.add(goal);

    const z3::check_result result = solver.check();
    if (result == z3::sat) return solver.get_model();
    if (result == z3::unsat) return std::nullopt;
    if (Deadline::clock::now() < deadline_) {
      throw CannotJudge("Z3 gave no answer: " + solver.reason_unknown());
    }
  }
  throw CannotJudge("Z3 gave no answer in time (see --timeout)");
}

}  // namespace lsncheck::proof
