// Turns a failing case into a finding: shrinks it, works out what it takes, and replays it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "controllers/checks/judge.hpp"
#include "controllers/trace/ingredients.hpp"

namespace lsncheck {

/// A case as an engine found it.
struct Failure {
  Violation violation;
  Trace trace;
  std::string_view engine;        ///< rapidcheck, explorer or replay
  std::uint64_t case_number = 0;  ///< How many cases, worlds or files the engine took to find it.
};

struct Finding : Failure {
  std::size_t original_size = 0;
  std::vector<Moment> timeline;  ///< Up to the violation. Empty if no replay showed it again.
  Set<Ingredient> needs;         ///< Without any one of these the trace no longer fails.
  bool flaky = false;            ///< Some replay, in a new process, did not show it.
  bool replayed = true;          ///< False if the subject broke before it could be replayed.
  bool allowed = false;
  std::string file;  ///< Where its trace is kept, once it is.
};

/// Shrinks failures of one property, and keeps the one that needs least and is shortest.
Finding best_finding(const std::vector<Failure>& failures, const MakeSubjects& make_subjects,
                     Set<Ingredient> unwanted);

/// Explains and confirms a failure with its trace as it stands.
Finding confirm(const Failure& failure, const Subjects& subjects);

/// Puts first the findings that need neither a crash nor cleanup.
void sort_findings(std::vector<Finding>& findings);

}  // namespace lsncheck
