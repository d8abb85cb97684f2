// Adds campaigns' inputs to a corpus, and keeps that small.
#pragma once

#include "core/summary.hpp"
#include "fuzz/campaign/corpus_list.hpp"
#include "fuzz/campaign/targets.hpp"

namespace lsncheck {

struct MergedTarget {
  std::string name;
  std::uint64_t offered = 0;  ///< By the campaigns.
  std::uint64_t added = 0;
  std::uint64_t removed = 0;
};

/// Leaves each target with few inputs that together reach every edge that
/// the corpus or a campaign reached. Only files that libFuzzer named, by their hash,
/// are ever removed, and only from the targets' own folders.
///
/// Throws CannotJudge, with nothing changed, if an input fails or the result would be too large.
std::vector<MergedTarget> merge_corpus(const Targets& targets,
                                       std::span<const std::string> campaigns,
                                       const std::filesystem::path& corpus,
                                       const ShowProgress& show_progress);

}  // namespace lsncheck
