// A run's outcome in each of its four forms.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "controllers/engines/outcome.hpp"

namespace lsncheck {

struct Report {
  std::string command;  ///< check, explore or replay
  const Outcome& outcome;
  /// The shell command that replays a file against the same subject.
  std::function<std::string(const std::string&)> replay_command;
};

/// "PASS: cdcstate", or "FAIL: python3 controller.py violates recovers".
std::string headline(const Outcome& outcome);

/// Labelled lines that say what was exercised, what was left out, and what a pass covers.
std::vector<std::pair<std::string, std::string>> summary_lines(const Outcome& outcome);

std::string finding_text(const Report& report, const Finding& finding);
std::string outcome_text(const Report& report);
std::string outcome_json(const Report& report);
std::string outcome_junit(const Report& report);
std::string outcome_page(const Report& report);

}  // namespace lsncheck
