// Runs stored cases in the fuzz targets, for failures that only a sanitizer or a limit can show.
#pragma once

#include <span>

#include "fuzz/campaign/summary.hpp"
#include "fuzz/campaign/targets.hpp"

namespace lsncheck {

/// Takes files and folders as `load_corpus` does. Each file that fails gives a finding.
FuzzSummary rerun(const Targets& targets, std::span<const std::string> paths);

}  // namespace lsncheck
