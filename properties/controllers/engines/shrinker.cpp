#include "controllers/engines/shrinker.hpp"

#include <algorithm>

#include "controllers/generators/shrinks.hpp"
#include "core/shrinking.hpp"

namespace lsncheck {

Trace shrink(Trace trace, Property property, const Subjects& subjects, Set<Ingredient> unwanted,
             std::uint64_t budget) {
  // Asking an outside controller about this many at once costs little more than asking about one.
  constexpr std::size_t shrinks_at_once = 8;
  Counters spent;
  const auto first_failing = [&](std::span<const Trace> traces) -> std::optional<std::size_t> {
    const std::vector<CaseResult> results = judge_all(traces, subjects, spent);
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (results[i].find(property) != nullptr) return i;
    }
    return std::nullopt;
  };
  return shrink_within_budget<Trace>(
      shrink_tree(std::move(trace), unwanted),
      {first_failing, [&] { return spent.steps + spent.strings < budget; },
       std::min(subjects.subject->batch_size(), shrinks_at_once)});
}

}  // namespace lsncheck
