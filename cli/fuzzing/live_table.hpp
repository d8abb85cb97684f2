#pragma once

#include <chrono>

#include "fuzz/campaign/summary.hpp"

namespace lsncheck::cli {

/// A campaign's table on standard error, which rewrites itself and is gone at the end. In a pipe,
/// nothing.
class LiveTable {
 public:
  ~LiveTable();
  void show(const FuzzSummary& summary);

 private:
  void clear();

  std::ptrdiff_t lines_ = 0;
  std::chrono::steady_clock::time_point shown_;
};

}  // namespace lsncheck::cli
