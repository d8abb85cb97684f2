// Runs from a start, searched for one length at a time.
#pragma once

#include <optional>
#include <vector>

#include "controllers/proof/solver.hpp"
#include "controllers/proof/world_formulas.hpp"

namespace lsncheck::proof {

/// All runs of one length. Capture and cleanup stop only at records here, as in the real World.
class Unrolling {
 public:
  /// The runs of one event.
  Unrolling(Rules rules, Deadline deadline);

  void extend();
  std::size_t length() const { return events_.size(); }

  const WorldTerms& start() const { return worlds_.front(); }
  const WorldTerms& before_last() const { return worlds_.back(); }
  const EventTerms& last_event() const { return events_.back(); }
  const StepTerms& last_step() const { return steps_.back(); }

  /// Whether some run meets `goal`.
  bool reaches(const Term& goal) const { return solver_.find(goal).has_value(); }

  /// A run that meets `goal` and keeps to the real World's `log_ceiling`, with small LSNs and few
  /// crashes where the goal allows them.
  std::optional<Trace> find_trace(const Term& goal) const;

 private:
  void add_event();
  Term keeps_to_ceiling() const;
  std::vector<Term> preferences() const;
  Trace trace_of(const z3::model& model) const;

  Rules rules_;
  Solver solver_;
  std::vector<WorldTerms> worlds_;  ///< Before each event.
  std::vector<EventTerms> events_;
  std::vector<StepTerms> steps_;
};

}  // namespace lsncheck::proof
