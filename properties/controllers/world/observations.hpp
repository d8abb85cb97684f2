// Where checks put their results: what was violated, and how much was really tested.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "controllers/trace/property.hpp"
#include "controllers/world/conditions.hpp"
#include "core/summary.hpp"

namespace lsncheck {

struct Violation {
  Property property = Property::expectation;
  std::string detail;
  std::optional<Span> span;  ///< The LSNs that were lost, repeated or wrongly asked for.
};

/// Counts over any number of cases.
struct Tally {
  std::array<std::uint64_t, count_of<Property>> tested{};
  std::array<std::uint64_t, count_of<Condition>> conditions{};
  Horizon horizon;
};

/// One case's results. A case goes on after a violation, so that one cannot hide another, and
/// keeps the first of each property.
class Observations {
 public:
  explicit Observations(Tally& tally) : tally_(&tally) {}

  void note(Condition condition, bool reached = true) {
    tally_->conditions[index_of(condition)] += reached && counts_conditions_ ? 1 : 0;
  }
  void note(const Horizon& horizon) { tally_->horizon.extend(horizon); }

  /// Off for events that every trace has, which would otherwise reach a floor by themselves.
  void count_conditions(bool on) { counts_conditions_ = on; }

  /// Counts a real test of `property`. `describe` gives the detail, and runs only on a failure.
  template <typename Describe>
  void test(Property property, bool holds, Describe describe, std::optional<Span> span = {}) {
    ++tally_->tested[index_of(property)];
    if (holds || violated_.contains(property)) return;
    violated_.insert(property);
    violations_.push_back({property, describe(), span});
  }

  /// In the order in which they happened.
  const std::vector<Violation>& violations() const { return violations_; }

 private:
  Tally* tally_;
  bool counts_conditions_ = true;
  Set<Property> violated_;
  std::vector<Violation> violations_;
};

}  // namespace lsncheck
