// Tells a failure that always recurs from a flaky one.
#pragma once

#include <type_traits>
#include <utility>

namespace lsncheck {

template <typename Evidence>
struct Replays {
  Evidence evidence;   ///< From the last replay that failed. Empty if none did.
  bool flaky = false;  ///< Some replay did not fail.
};

/// `replay` runs the case once. It gives a `std::optional` of what shows the failure, which is
/// empty if the case did not fail in that way.
template <typename Replay>
auto replay_three_times(Replay replay) {
  Replays<std::invoke_result_t<Replay>> replays;
  for (int i = 0; i < 3; ++i) {
    if (auto evidence = replay()) {
      replays.evidence = std::move(evidence);
    } else {
      replays.flaky = true;
    }
  }
  return replays;
}

}  // namespace lsncheck
