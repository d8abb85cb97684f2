#include "core/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lsncheck {

std::string Count::text() const {
  return fmt::format("{} {} ({} of {})", group, name, count, floor);
}

void Horizon::extend(const Horizon& other) {
  for (const auto figure :
       {&Horizon::events, &Horizon::runs, &Horizon::crash_streak, &Horizon::idle_streak}) {
    this->*figure = std::max(this->*figure, other.*figure);
  }
}

std::vector<Count> Summary::shortfalls() const {
  if (shard) return {};
  std::vector<Count> low = counts;
  std::erase_if(low, [](const Count& count) { return !count.is_short(); });
  return low;
}

Verdict Summary::verdict_given(bool has_finding) const {
  if (error) return Verdict::inconclusive;
  if (has_finding) return Verdict::fail;
  return doubts.empty() && shortfalls().empty() ? Verdict::pass : Verdict::inconclusive;
}

}  // namespace lsncheck
