// Runs stored cases in the fuzz targets, for failures that only a sanitizer or a limit can show.
#pragma once

#include <span>

#include "controllers/storage/corpus.hpp"
#include "fuzz/campaign/summary.hpp"
#include "fuzz/campaign/targets.hpp"

namespace lsncheck {

struct StoredTraceResult {
  std::string file;
  Trace trace;
  TraceResult result;
};

/// Runs the traces of each file that is not one target's own input.
std::vector<StoredTraceResult> run_stored_traces(const Targets& targets,
                                                 std::span<const StoredCases> corpus);

/// Takes files and folders as `load_corpus` does. Each file that fails gives a finding.
FuzzSummary rerun(const Targets& targets, std::span<const std::string> paths);

}  // namespace lsncheck
