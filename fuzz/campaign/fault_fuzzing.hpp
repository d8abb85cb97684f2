// The libFuzzer column of the fault matrix.
#pragma once

#include <filesystem>

#include "controllers/engines/fault_matrix.hpp"

namespace lsncheck {

inline constexpr std::uint64_t default_fault_runs = 20'000;

/// Gives each target that can see a fault at most `runs` executions, from an empty corpus, since
/// the corpus has a column of its own. Gives no function if the targets are not in `folder`.
FuzzFault fault_fuzzer(const std::filesystem::path& folder, std::uint64_t runs);

}  // namespace lsncheck
