// Joins what the shards of one check, or of one fuzzing campaign, printed with --json.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "controllers/engines/outcome.hpp"

namespace lsncheck {

inline constexpr std::size_t summary_bytes_max = 64 << 20;

struct MergedFinding {
  std::string property;
  std::string detail;
  std::string replay;
  bool allowed = false;
  std::uint64_t shard = 0;
  std::string json;  ///< The whole finding, as its shard gave it.
};

struct Merged {
  std::string command;
  std::string subject;
  std::uint64_t seed = 0;
  std::uint64_t shards = 0;
  std::uint64_t shards_finished = 0;
  std::vector<MergedFinding> findings;
  std::vector<Count> counts;
  /// A shard that is missing, unreadable or unfinished, or a count below its floor.
  std::vector<std::string> doubts;

  /// A run with a shard short is inconclusive whatever the others found, and still lists that.
  Verdict verdict() const;
};

/// Throws CannotJudge where the files are not the shards of one run, each given once.
Merged merge_shards(std::span<const std::string> paths);

}  // namespace lsncheck
