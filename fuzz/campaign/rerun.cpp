#include "fuzz/campaign/rerun.hpp"

#include <algorithm>

#include "controllers/storage/corpus.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace lsncheck {
namespace {

void note(FuzzSummary& summary, const std::string& target, const std::string& file,
          const std::optional<InputFailure>& failure) {
  auto row = std::ranges::find(summary.targets, target, &TargetSummary::name);
  if (row == summary.targets.end()) row = summary.targets.insert(row, {target});
  ++row->tally.executions;
  if (!failure) return;
  ++row->causes;
  summary.findings.push_back({target, failure->cause, file, failure->log});
}

void rerun_file(const Targets& targets, const StoredCases& stored, FuzzSummary& summary) {
  const std::string& file = stored.file.path;
  if (stored.file.unreadable) {
    summary.doubts.push_back(*stored.file.unreadable);
  } else if (stored.file.skipped) {
    summary.skipped.push_back(file + ": " + *stored.file.skipped);
  } else if (!stored.target.empty()) {
    targets.require(stored.target);
    note(summary, stored.target, file, targets.try_input(stored.target, stored.bytes));
  } else {
    for (const Trace& trace : stored.traces) {
      note(summary, targets.trace_target(), file, targets.try_trace(trace));
    }
  }
}

}  // namespace

FuzzSummary rerun(const Targets& targets, std::span<const std::string> paths) {
  FuzzSummary summary;
  try {
    summary.subject = targets.subject();
    for (const StoredCases& stored : load_corpus(paths)) {
      if (interrupts() > 0) throw CannotJudge("the run was interrupted");
      rerun_file(targets, stored, summary);
    }
    if (summary.targets.empty()) summary.doubts.emplace_back("no file was run");
  } catch (const std::runtime_error& error) {
    summary.doubts.emplace_back(error.what());
  }
  return summary;
}

}  // namespace lsncheck
