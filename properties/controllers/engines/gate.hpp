// The gate: a search at a small bound, and random cases from RapidCheck.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "controllers/engines/explorer.hpp"
#include "controllers/engines/outcome.hpp"
#include "core/shard.hpp"

namespace lsncheck {

inline constexpr std::uint64_t default_cases = 100'000;
inline constexpr std::uint64_t default_outside_cases = 15'000;
inline constexpr unsigned default_gate_records = 3;

struct GateOptions {
  std::uint64_t seed = 0;
  /// Traces to run. Half as many call sequences, and as many strings, run beside them.
  std::uint64_t cases = default_cases;
  unsigned jobs = 1;
  /// Run only this share of the cases. The first shard also searches, and none is held to the
  /// floors.
  std::optional<Shard> shard;
  /// Under `Comparison::conform`, also start from typed and damaged strings, and from `samples`.
  bool fuzz_strings = false;
  std::vector<std::string> samples;
  std::optional<SearchOptions> search = SearchOptions{{default_gate_records}};
  /// Stop at the first case that fails, and report only its shortest finding. Needs one job.
  bool first_only = false;
};

/// The same setting and options give the same outcome, with any number of jobs.
Outcome run_gate(const Setting& setting, const GateOptions& options);

}  // namespace lsncheck
