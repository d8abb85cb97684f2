// How a campaign and a fuzz target communicate. libFuzzer owns the command line, so a target
// is told things through its environment, and answers in marked lines on standard error.
#pragma once

#include <cstdlib>
#include <string_view>

namespace lsncheck {

/// Names the planted fault that stands in for the library.
inline constexpr const char* fault_switch = "LSNCHECK_FUZZ_FAULT";
/// If set, the planted fault is judged by the invariants alone.
inline constexpr const char* invariants_switch = "LSNCHECK_FUZZ_INVARIANTS";
/// If set, each input is the text of a trace.
inline constexpr const char* traces_switch = "LSNCHECK_FUZZ_TRACES";
/// If set, libFuzzer's own mutations are the only ones, to measure what ours are worth.
inline constexpr const char* plain_switch = "LSNCHECK_FUZZ_PLAIN";

/// Followed by the subject's name.
inline constexpr std::string_view subject_mark = "==lsncheck== subject: ";
/// Followed by why a trace was not run.
inline constexpr std::string_view skipped_mark = "==lsncheck== skipped: ";
/// Followed by "PROPERTY: DETAIL", which ends at an empty line.
inline constexpr std::string_view violation_mark = "==lsncheck== violation: ";

/// A variable's value, which is empty where it is not set.
inline std::string_view environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace lsncheck
