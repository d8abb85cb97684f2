// All that `lsncheck fuzz` has to report, and the verdict that follows from it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controllers/engines/outcome.hpp"
#include "core/summary.hpp"
#include "fuzz/campaign/cause.hpp"
#include "fuzz/campaign/folder.hpp"

namespace lsncheck {

struct FuzzFinding {
  std::string target;  ///< The first to meet it.
  Cause cause;
  std::string file;      ///< The minimized case.
  std::string readable;  ///< The same, to be shown.
  std::string log;       ///< The file that holds the target's report.
  /// Shrunk and explained, where this program shows the violation itself.
  std::optional<Finding> explained;
  bool needs_target = true;  ///< `replay` cannot show it, and `fuzz --replay` must.
  bool flaky = false;        ///< The input did not fail again in a new process.
  std::uint64_t inputs = 1;  ///< That failed for this cause. The same bytes may count again.
};

struct TargetSummary {
  std::string name;
  TargetTally tally;
  std::uint64_t causes = 0;  ///< How many of the findings it met.
  bool running = false;
  bool given_up = false;  ///< It failed at once again and again, and so was stopped early.
};

struct FuzzSummary : Summary {
  std::string folder;  ///< Empty for a replay.
  bool resumed = false;
  double share_done = 0;     ///< From 0 to 1.
  std::uint64_t mended = 0;  ///< Inputs that failed in an earlier build, and pass in this one.
  std::vector<TargetSummary> targets;
  std::vector<FuzzFinding> findings;
  std::vector<std::string> skipped;  ///< For a replay: each file that is no case, and why.

  /// Call last. Gives each target's executions as a count, and doubts a target that has none.
  void count_executions();
  Verdict verdict() const { return verdict_given(!findings.empty()); }
};

}  // namespace lsncheck
