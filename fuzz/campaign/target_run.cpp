#include "fuzz/campaign/target_run.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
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

/// What the pipe holds now, up to a bound so that a target that never pauses cannot hold us.
std::string read_available(int pipe) {
  std::string text;
  std::array<char, 65536> block{};
  for (ssize_t size = 0;
       text.size() < log_bytes_max && (size = read(pipe, block.data(), block.size())) > 0;) {
    text.append(block.data(), static_cast<std::size_t>(size));
  }
  return text;
}

}  // namespace

TargetRun::TargetRun(const std::vector<std::string>& command, const Environment& environment)
    : process_(command, environment) {
  process_.close_input();
}

bool TargetRun::follow(std::chrono::milliseconds patience) {
  if (ending_) return true;
  std::array<pollfd, 2> pipes = {{{process_.errors(), POLLIN, 0}, {process_.output(), POLLIN, 0}}};
  poll(pipes.data(), pipes.size(), static_cast<int>(patience.count()));
  // A closed pipe is always ready, and the process may yet take a moment to end.
  const bool closed = ((pipes[0].revents | pipes[1].revents) & POLLHUP) != 0;
  ending_ = process_.wait(std::chrono::milliseconds(closed ? 1 : 0));
  drain();
  if (ending_) take_line(std::exchange(unfinished_line_, ""));
  return ending_.has_value();
}

void TargetRun::finish(int interrupts_max) {
  while (!follow(std::chrono::milliseconds(100))) {
    if (interrupts() > interrupts_max) throw CannotJudge("the run was interrupted");
  }
}

void TargetRun::ask_to_stop() {
  if (!std::exchange(asked_to_stop_, true)) process_.signal(SIGUSR1);
}

void TargetRun::drain() {
  read_available(process_.output());
  for (const char c : read_available(process_.errors())) {
    unfinished_line_ += c;
    if (c == '\n' || unfinished_line_.size() == log_bytes_max) {
      take_line(std::exchange(unfinished_line_, ""));
    }
  }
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
