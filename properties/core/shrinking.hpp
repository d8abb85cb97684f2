// Shrinks a failing case of any kind. RapidCheck's own loop has no budget, and takes any failure
// for the one that it began with.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "support/interrupt.hpp"

namespace lsncheck {

template <typename Case>
struct ShrinkTest {
  /// Runs cases, and gives the place of the first that fails as the original did.
  std::function<std::optional<std::size_t>(std::span<const Case>)> first_failing;
  /// Whether more may be spent. A budget of work, not of time, gives one result on every machine.
  std::function<bool()> has_budget;
  std::size_t cases_at_once = 1;
};

/// Walks down an `rc::Shrinkable<Case>`, each time to the first shrink that still fails. It stops
/// where none does, when the budget is spent, or at a second interrupt.
template <typename Case, typename Shrinkable>
Case shrink_within_budget(Shrinkable best, const ShrinkTest<Case>& test) {
  auto untried = best.shrinks();
  while (test.has_budget() && interrupts() < 2) {
    std::vector<Shrinkable> shrinks;
    std::vector<Case> cases;
    while (cases.size() < test.cases_at_once) {
      auto shrink = untried.next();
      if (!shrink) break;
      cases.push_back(shrink->value());
      shrinks.push_back(std::move(*shrink));
    }
    if (cases.empty()) break;
    if (const std::optional<std::size_t> failing = test.first_failing(cases)) {
      best = shrinks.at(*failing);
      untried = best.shrinks();
    }
  }
  return best.value();
}

}  // namespace lsncheck
