#include "live_table.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "fuzz_report.hpp"
#include "support/console.hpp"

namespace lsncheck::cli {

LiveTable::~LiveTable() { clear(); }

void LiveTable::clear() {
  if (lines_ > 0) print_error(fmt::format("\r\x1B[{}A\x1B[J", lines_));
}

void LiveTable::show(const FuzzSummary& summary) {
  const auto now = std::chrono::steady_clock::now();
  if (now - shown_ < std::chrono::milliseconds(250) || isatty(STDERR_FILENO) == 0) return;
  shown_ = now;
  const std::string text =
      fmt::format("{}  {:.0f}% done\n", targets_table(summary), 100 * summary.share_done);
  clear();
  // Wrapping is turned off meanwhile, since a line that wraps cannot be rewritten.
  print_error(fmt::format("\x1B[?7l{}\x1B[?7h", text));
  lines_ = std::ranges::count(text, '\n');
}

}  // namespace lsncheck::cli
