#include "diagnose/audit/coverage.hpp"

#include <algorithm>

namespace lsncheck::diagnose {

using cdcstate::Lsn;
using cdcstate::Range;

void Coverage::add(Range range) {
  auto after = last_by_first_.upper_bound(range.last.next());
  while (after != last_by_first_.begin() && std::prev(after)->second.next() >= range.first) {
    const auto [first, last] = *std::prev(after);
    range = {std::min(first, range.first), std::max(last, range.last)};
    last_by_first_.erase(std::prev(after));
  }
  last_by_first_.emplace_hint(after, range.first, range.last);
}

std::vector<Range> Coverage::missing(const Range& range) const {
  std::vector<Range> parts;
  Lsn next = range.first;
  auto held = last_by_first_.upper_bound(next);
  if (held != last_by_first_.begin()) --held;
  for (; held != last_by_first_.end() && held->first <= range.last; ++held) {
    if (held->first > next) parts.push_back({next, held->first.previous()});
    if (held->second >= range.last) return parts;
    next = std::max(next, held->second.next());
  }
  parts.push_back({next, range.last});
  return parts;
}

std::optional<Range> Coverage::missing_bounds(Range range) const {
  if (meets({range.first, range.first})) {
    const Lsn last = std::prev(last_by_first_.upper_bound(range.first))->second;
    if (last >= range.last) return std::nullopt;
    range.first = last.next();
  }
  if (meets({range.last, range.last})) {
    range.last = std::prev(last_by_first_.upper_bound(range.last))->first.previous();
  }
  return range;
}

bool Coverage::meets(const Range& range) const {
  const auto after = last_by_first_.upper_bound(range.last);
  return after != last_by_first_.begin() && std::prev(after)->second >= range.first;
}

}  // namespace lsncheck::diagnose
