// What the linked code is being asked, for the report of a call that never returns.
#pragma once

#include <atomic>
#include <functional>

#include "controllers/trace/trace.hpp"

namespace lsncheck {

/// Gives a trace that makes the same call again. Empty between calls.
inline std::function<Trace()> call_in_progress;
/// The watchdog's ticks since that call began, or -1 between calls.
inline std::atomic<int> ticks_in_call = -1;

/// Runs `call`. An exception ends the program, and so is reported as any crash is.
template <typename AsTrace, typename Work>
// NOLINTNEXTLINE(bugprone-exception-escape)
auto watched(const AsTrace& as_trace, const Work& call) noexcept {
  call_in_progress = std::cref(as_trace);
  ticks_in_call = 0;
  auto result = call();
  ticks_in_call = -1;
  call_in_progress = nullptr;
  return result;
}

}  // namespace lsncheck
