#include "fuzz/campaign/target_run.hpp"

#include <charconv>
#include <csignal>
#include <utility>

#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace lsncheck {
namespace {

constexpr std::size_t log_bytes_max = 1 << 20;

/// Reads the number after `label` into `value`, if the line has one.
bool read_figure(std::string_view line, std::string_view label, std::uint64_t& value) {
  const std::size_t at = line.find(label);
  if (at == std::string_view::npos) return false;
  line.remove_prefix(at + label.size());
  return std::from_chars(line.data(), line.data() + line.size(), value).ec == std::errc{};
}

}  // namespace

TargetRun::TargetRun(const std::vector<std::string>& command, const Environment& environment)
    : process_(command, environment) {
  process_.close_input();
}

bool TargetRun::follow(std::chrono::milliseconds patience) {
  if (process_.ending()) return true;
  process_.transfer(patience);
  process_.output.clear();
  for (const char c : std::exchange(process_.errors, {})) {
    unfinished_line_ += c;
    if (c == '\n' || unfinished_line_.size() == log_bytes_max) {
      take_line(std::exchange(unfinished_line_, ""));
    }
  }
  if (process_.ending()) take_line(std::exchange(unfinished_line_, ""));
  return process_.ending().has_value();
}

const std::string& TargetRun::ending() const {
  assert_that(process_.ending().has_value(), "a target has ended before it is asked how");
  return *process_.ending();
}

void TargetRun::finish(int interrupts_max) {
  while (!follow(std::chrono::milliseconds(100))) {
    if (interrupts() > interrupts_max) throw CannotJudge("the run was interrupted");
  }
}

void TargetRun::ask_to_stop() {
  if (!std::exchange(asked_to_stop_, true)) process_.signal(SIGUSR1);
}

void TargetRun::take_line(const std::string& line) {
  if (line.starts_with('#') && line.contains(" exec/s: ") &&
      read_figure(line, "#", status_.executions)) {
    status_.fuzzing = status_.fuzzing || line.contains("INITED");
    read_figure(line, " cov: ", status_.edges);
    read_figure(line, " ft: ", status_.features);
    read_figure(line, " corp: ", status_.inputs);
    return;
  }
  read_figure(line, "stat::number_of_executed_units: ", status_.executions);
  log_ += line;
  if (log_.size() > 2 * log_bytes_max) log_.erase(0, log_.size() - log_bytes_max);
}

}  // namespace lsncheck
