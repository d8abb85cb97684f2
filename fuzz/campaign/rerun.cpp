#include "fuzz/campaign/rerun.hpp"

#include <algorithm>

#include "controllers/storage/corpus.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace lsncheck {
namespace {

void note_run(FuzzSummary& summary, const std::string& target, const std::string& file,
              const std::optional<InputFailure>& failure) {
  auto row = std::ranges::find(summary.targets, target, &TargetSummary::name);
  if (row == summary.targets.end()) row = summary.targets.insert(row, {target});
  ++row->tally.executions;
  if (!failure) return;
  ++row->causes;
  summary.findings.push_back({target, failure->cause, file, failure->log});
}

void rerun_corpus(const Targets& targets, std::span<const StoredCases> corpus,
                  FuzzSummary& summary) {
  for (const StoredCases& stored : corpus) {
    if (interrupts() > 0) throw CannotJudge("the run was interrupted");
    const std::string& file = stored.file.path;
    if (stored.file.unreadable) {
      summary.doubts.push_back(*stored.file.unreadable);
    } else if (stored.file.skipped) {
      summary.skipped.push_back(file + ": " + *stored.file.skipped);
    } else if (!stored.target.empty()) {
      targets.require(stored.target);
      note_run(summary, stored.target, file, targets.try_input(stored.target, stored.bytes));
    }
  }
  for (const auto& [file, trace, result] : run_stored_traces(targets, corpus)) {
    if (result.skipped) {
      summary.skipped.push_back(file + ": " + *result.skipped);
    } else {
      note_run(summary, targets.trace_target(), file, result.failure);
    }
  }
}

}  // namespace

std::vector<StoredTraceResult> run_stored_traces(const Targets& targets,
                                                 std::span<const StoredCases> corpus) {
  std::vector<StoredTraceResult> runs;
  std::vector<Trace> traces;
  for (const StoredCases& stored : corpus) {
    if (!stored.target.empty()) continue;
    for (const Trace& trace : stored.traces) {
      runs.push_back({stored.file.path, trace});
      traces.push_back(trace);
    }
  }
  const std::vector<TraceResult> results = targets.try_traces(traces);
  for (std::size_t i = 0; i < runs.size(); ++i) runs[i].result = results.at(i);
  return runs;
}

FuzzSummary rerun(const Targets& targets, std::span<const std::string> paths) {
  FuzzSummary summary;
  try {
    summary.subject = targets.subject();
    rerun_corpus(targets, load_corpus(paths), summary);
  } catch (const std::runtime_error& error) {
    summary.doubts.push_back(error_text(error));
  }
  summary.count_executions();
  return summary;
}

}  // namespace lsncheck
