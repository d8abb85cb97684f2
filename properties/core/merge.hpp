// Joins what the shards of one check, or of one fuzzing campaign, printed with --json.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/summary.hpp"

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

/// A run with a shard missing or unfinished has an `error`, and still lists what the others found.
struct Merged : Summary {
  std::string command;
  std::uint64_t shards = 0;
  std::uint64_t shards_finished = 0;
  std::vector<MergedFinding> findings;

  bool has_finding() const;
  Verdict verdict() const { return verdict_given(has_finding()); }
};

/// Throws CannotJudge where the files are not the shards of one run, each given once.
Merged merge_shards(std::span<const std::string> paths);

}  // namespace lsncheck
