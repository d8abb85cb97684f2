// Runs stored traces and fuzz inputs, with no fuzzing engine.
#pragma once

#include <span>

#include "controllers/engines/outcome.hpp"
#include "controllers/storage/corpus.hpp"

namespace lsncheck {

/// Says what fails when the reader that `target` names is given these bytes.
using CheckReader = std::optional<std::string> (*)(std::string_view target, std::string_view bytes);

/// Each file that fails gives a finding for each property violated, with its trace as it stands.
/// With `first_only`, the first failure ends the run. Inputs for the harness's own readers are
/// skipped without `check_reader`, and for an outside controller.
Outcome run_replay(const Setting& setting, std::span<const StoredCases> corpus,
                   bool first_only = false, CheckReader check_reader = nullptr);

}  // namespace lsncheck
