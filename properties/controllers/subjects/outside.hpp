// A controller in any language, driven over the protocol.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "controllers/world/subject.hpp"

namespace lsncheck {

/// A controller may write this much to standard error, and that much more for each request.
inline constexpr std::size_t log_bytes_free = 16 << 20;
inline constexpr std::size_t log_bytes_per_request = 16 << 10;

/// Starts the command and greets it. Whenever it exits, is silent for `timeout` or breaks the
/// protocol, CannotJudge is thrown with the request, its line and the end of its standard error.
std::shared_ptr<Subject> outside_subject(const std::vector<std::string>& command,
                                         std::chrono::seconds timeout = std::chrono::seconds(10));

}  // namespace lsncheck
