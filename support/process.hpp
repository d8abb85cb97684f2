// A child program on three pipes, which cannot outlive us.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lsncheck {

/// Variables that a child gets beside ours, or in place of them.
using Environment = std::map<std::string, std::string>;

class Process {
 public:
  /// Starts `command` with no shell, in a process group of its own, so that Ctrl-C reaches only us.
  /// It is killed if the calling thread ends. Throws CannotJudge if it cannot be started.
  explicit Process(const std::vector<std::string>& command, const Environment& environment = {});
  /// Kills the whole group.
  ~Process();

  // Our ends of its standard streams. None of them blocks.
  int input() const;
  int output() const;
  int errors() const;
  void close_input();

  /// Sends a signal to the child alone.
  void signal(int number);

  /// Waits up to `patience` for it to end, and says how: "exited with status 3".
  std::optional<std::string> wait(std::chrono::milliseconds patience);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace lsncheck
