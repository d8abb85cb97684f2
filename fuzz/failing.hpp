// How any fuzz target fails.
#pragma once

#include <fmt/core.h>

#include <cstdlib>

#include "controllers/trace/property.hpp"
#include "fuzz/switches.hpp"

namespace lsncheck {

/// Says what was violated and by which case, and aborts so that libFuzzer keeps the input.
[[noreturn]] inline void fail_input(Property property, std::string_view detail,
                                    std::string_view readable_case = {}) {
  fmt::print(stderr, "{}{}: {}\n\n{}", violation_mark, name_of(property), detail, readable_case);
  std::abort();
}

}  // namespace lsncheck
