#include "support/output/progress.hpp"

#include <unistd.h>

#include "support/console.hpp"
#include "support/text.hpp"

namespace lsncheck {
namespace {

constexpr const char* clear_line = "\r\x1B[K";
constexpr std::size_t columns_max = 79;  // A line that wraps cannot be rewritten.
constexpr std::chrono::milliseconds interval{100};

}  // namespace

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (on_terminal_) print_error(clear_line);
}

void Progress::show(std::string_view line) {
  if (!on_terminal_) return;
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - shown_ < interval) return;
  shown_ = now;
  print_error(clear_line + printable(line.substr(0, columns_max)));
}

}  // namespace lsncheck
