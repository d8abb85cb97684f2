// One process of a fuzz target, and what it has printed so far.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace lsncheck {

/// The figures on libFuzzer's latest status line.
struct StatusLine {
  std::uint64_t executions = 0;
  std::uint64_t edges = 0;
  std::uint64_t features = 0;
  std::uint64_t inputs = 0;  ///< In its corpus.
  bool fuzzing = false;      ///< It has run its whole corpus, and gone on to new inputs.
};

class TargetRun {
 public:
  TargetRun(const std::vector<std::string>& command, const Environment& environment);

  /// Reads what it has written, waiting at most `patience` for more. True once it has ended.
  bool follow(std::chrono::milliseconds patience);
  /// Follows it to its end. Throws CannotJudge after more than `interrupts_max` interrupts.
  void finish(int interrupts_max);
  /// Asks it to end after its current input, so that a hang still gets as far as its time-out.
  void ask_to_stop();

  const StatusLine& status() const { return status_; }
  /// The end of its standard error, without the status lines.
  const std::string& log() const { return log_; }
  /// Once it has ended: "exited with status 1".
  const std::string& ending() const;
  bool succeeded() const { return process_.ending() == "exited with status 0"; }

 private:
  void take_line(const std::string& line);

  Process process_;
  std::string unfinished_line_;
  std::string log_;
  StatusLine status_;
  bool asked_to_stop_ = false;
};

}  // namespace lsncheck
