// JUnit XML, as CI servers read it.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace lsncheck {

struct JunitCase {
  enum class Status : std::uint8_t { passed, failure, error, skipped };

  std::string name;
  Status result = Status::passed;
  std::string message;  ///< One line.
  std::string details;  ///< Any number of lines.
};

/// One suite. Any bytes may stand in any of the strings.
std::string junit_text(const std::string& suite, std::span<const JunitCase> cases);

}  // namespace lsncheck
