// Breadth-first search of every interleaving within bounds, with the clock frozen.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "controllers/engines/outcome.hpp"

namespace lsncheck {

struct SearchOptions {
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  Bounds bounds;
  std::uint64_t steps_max = unlimited;
  std::uint64_t seconds_max = unlimited;
  std::uint64_t bytes_max = std::uint64_t{2} << 30;
  /// If any are given, look only for one shortest counterexample, of any of these.
  Set<Property> sought;
};

/// Fills in `exploration` and adds a shortest failure of each property as it goes, so that both
/// stand if the subject breaks and CannotJudge is thrown.
void search(const Setting& setting, const Subjects& subjects, const SearchOptions& options,
            Exploration& exploration, std::vector<Failure>& failures, Counters& counters);

/// `lsncheck explore`: a search that passes only if it covered its bounds.
Outcome run_explorer(const Setting& setting, const SearchOptions& options);

}  // namespace lsncheck
