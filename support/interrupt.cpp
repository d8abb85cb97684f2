#include "support/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace lsncheck {
namespace {

std::atomic<int> signals_seen = 0;

}  // namespace

void defer_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(number, [](int) { ++signals_seen; });
  }
}

int interrupts() { return signals_seen.load(std::memory_order_relaxed); }

}  // namespace lsncheck
