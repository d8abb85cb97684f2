// Runs numbered cases on several threads, as one shard of a run or as all of it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "core/shard.hpp"

namespace lsncheck {

struct CaseLoop {
  std::uint64_t cases = 0;  ///< Numbered from 0, over all shards.
  Shard shard;
  unsigned jobs = 1;
  std::size_t block_size = 1;  ///< How many cases a job takes at a time.
};

/// Runs the cases of these numbers, which ascend. False stops every job after the block in hand.
using RunBlock = std::function<bool(std::span<const std::uint64_t> numbers)>;

/// Sets up one job, on that job's thread. Job 0 has the caller's.
using StartJob = std::function<RunBlock(unsigned job)>;

/// Gives each of the shard's cases to one job, until none is left or the run is interrupted. If a
/// job throws, all stop, and the first such error is returned in words.
[[nodiscard]] std::optional<std::string> run_cases(const CaseLoop& loop, const StartJob& start_job);

}  // namespace lsncheck
