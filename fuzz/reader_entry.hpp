// The libFuzzer entry point of the targets for the harness's own readers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "controllers/generators/fuzz_inputs.hpp"
#include "fuzz/failing.hpp"
#include "fuzz/reader_checks.hpp"

namespace lsncheck {

inline int fuzz_reader(std::string_view target, const std::uint8_t* data, std::size_t size) {
  const auto failure = check_reader(target, {reinterpret_cast<const char*>(data), size});
  if (failure) fail_input(Property::reader_check, *failure);
  return 0;
}

}  // namespace lsncheck
