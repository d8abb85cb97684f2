#pragma once

#include <chrono>
#include <mutex>
#include <string_view>

namespace lsncheck {

/// One line on standard error that rewrites itself, and is gone at the end. In a pipe, nothing.
class Progress {
 public:
  Progress();
  ~Progress();

  /// Any thread may call this, as often as it likes.
  void show(std::string_view line);

 private:
  std::mutex mutex_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point shown_;
};

}  // namespace lsncheck
