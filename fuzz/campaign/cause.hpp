// Why a fuzz target failed, read from its log.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lsncheck {

struct Cause {
  /// A property; a sanitizer's name for a fault, such as heap-buffer-overflow; or timeout,
  /// out-of-memory, memory-leak or crash.
  std::string kind;
  /// What tells two of a kind apart: the file and line of a sanitizer's report or a crash.
  std::string place;
  std::string detail;

  /// Failures with the same key are taken for one finding. It is also fit to name a file.
  std::string key() const;
};

/// Nothing, if the log holds no report. An assertion that failed in the target is no finding
/// against its subject, and is thrown again here.
std::optional<Cause> cause_in(std::string_view target, std::string_view log);

}  // namespace lsncheck
