// What the fuzz targets' libFuzzer entry points call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "controllers/generators/fuzz_inputs.hpp"
#include "fuzz/mutators.hpp"

namespace lsncheck {

/// Judges the decoded input. On a violation it prints the trace and aborts, as libFuzzer expects.
int fuzz_one(Trace (*decode)(std::string_view), const std::uint8_t* data, std::size_t size);

/// Changes an input in place and gives its new size. `mutate` and libFuzzer's own mutations take
/// turns at random, as each reaches inputs that the other does not.
std::size_t mutate_one(Mutator mutate, std::uint8_t* data, std::size_t size, std::size_t size_max,
                       unsigned seed);

}  // namespace lsncheck
