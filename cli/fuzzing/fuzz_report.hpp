// A campaign's summary in each of its three forms.
#pragma once

#include <functional>
#include <string>

#include "fuzz/campaign/summary.hpp"

namespace lsncheck::cli {

struct FuzzReport {
  const FuzzSummary& summary;
  /// The shell command that shows a finding again.
  std::function<std::string(const FuzzFinding&)> replay_command;
};

/// A line for each target, under a heading.
std::string targets_table(const FuzzSummary& summary);

std::string fuzz_text(const FuzzReport& report);
std::string fuzz_junit(const FuzzReport& report);
std::string fuzz_json(const FuzzReport& report);

}  // namespace lsncheck::cli
