// Z3 with two answers. A question that it cannot settle in time throws CannotJudge.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "controllers/proof/terms.hpp"

namespace lsncheck::proof {

using Deadline = std::chrono::steady_clock::time_point;

class Solver {
 public:
  explicit Solver(Deadline deadline) : deadline_(deadline) {}

  void assume(const Term& formula) { assumptions_.push_back(formula); }

  /// Values that meet `goal` and all that is assumed, or nothing if there are none.
  std::optional<z3::model> find(const Term& goal) const;

 private:
  Deadline deadline_;
  std::vector<Term> assumptions_;
};

}  // namespace lsncheck::proof
