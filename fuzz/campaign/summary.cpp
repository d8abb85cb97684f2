#include "fuzz/campaign/summary.hpp"

namespace lsncheck {

void FuzzSummary::count_executions() {
  for (const TargetSummary& target : targets) {
    counts.push_back({"executions", target.name, target.tally.executions, 1});
  }
  if (!doubts.empty() || !findings.empty()) return;
  if (targets.empty()) doubts.emplace_back("no file was run");
  // Unlike the gate's floors, this one holds for each shard too.
  for (const Count& count : counts) {
    if (count.is_short()) doubts.push_back("too few: " + count.text());
  }
}

}  // namespace lsncheck
