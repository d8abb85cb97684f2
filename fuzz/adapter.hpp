// Between libFuzzer and the checks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "checks/fuzz_inputs.hpp"

namespace lsncheck {

/// Judges the decoded input. On a violation it prints the trace and aborts, as libFuzzer expects.
int fuzz_one(Trace (*decode)(std::string_view), const std::uint8_t* data, std::size_t size);

}  // namespace lsncheck
