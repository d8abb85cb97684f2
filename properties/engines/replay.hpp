// Runs stored traces and fuzz inputs, with no fuzzing engine.
#pragma once

#include <span>

#include "engines/corpus.hpp"
#include "engines/outcome.hpp"

namespace lsncheck {

/// Each file that fails gives a finding for each property violated, with its trace as it stands.
/// With `first_only`, the first failure ends the run.
Outcome run_replay(const Setting& setting, std::span<const StoredCases> corpus,
                   bool first_only = false);

}  // namespace lsncheck
