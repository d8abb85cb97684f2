// Shares a budget among the fuzz targets. A slice is one libFuzzer process and its part of that.
#pragma once

#include <functional>

#include "fuzz/campaign/summary.hpp"
#include "fuzz/campaign/targets.hpp"

namespace lsncheck {

struct CampaignOptions {
  std::vector<std::string> targets;
  std::filesystem::path out;
  std::filesystem::path corpus;       ///< Whose folders the targets start from. It is only read.
  std::uint64_t seconds = 600;        ///< For the whole campaign.
  std::optional<std::uint64_t> runs;  ///< Executions for each target, in place of `seconds`.
  unsigned jobs = 1;
  std::uint64_t seed = 0;
  std::optional<Shard> shard;  ///< Each has a folder of its own within `out`.
  std::function<void(const FuzzSummary&)> show_progress = [](const FuzzSummary&) {};
};

/// Finishes the round that the folder holds, or begins another on the corpus that it has gathered.
/// What goes wrong on the way becomes a doubt, so that the findings up to then are still reported.
FuzzSummary run_campaign(const Targets& targets, const CampaignOptions& options);

}  // namespace lsncheck
