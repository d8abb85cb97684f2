#include "fuzz/campaign/summary.hpp"

#include <algorithm>

namespace lsncheck {

std::vector<Count> FuzzSummary::counts() const {
  std::vector<Count> counts;
  counts.reserve(targets.size());
  for (const TargetSummary& target : targets) {
    counts.push_back({"executions", target.name, target.tally.executions, 1});
  }
  return counts;
}

Verdict FuzzSummary::verdict() const {
  if (!findings.empty()) return Verdict::fail;
  const bool all_ran =
      std::ranges::all_of(counts(), [](const Count& each) { return each.count >= each.floor; });
  return doubts.empty() && !targets.empty() && all_ran ? Verdict::pass : Verdict::inconclusive;
}

}  // namespace lsncheck
