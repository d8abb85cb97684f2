// Turns a fuzzer's bytes into decisions.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "core/lsn.hpp"
#include "support/errors.hpp"

namespace lsncheck {

/// Any bytes will do. Once they run out every choice is the first, which is the plainest.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : rest_(bytes) {}

  /// A number of `bits` bits.
  Lsn number(unsigned bits) {
    Lsn value = 0;
    for (unsigned taken = 0; taken < bits && !rest_.empty(); taken += 8) {
      value |= Lsn{static_cast<unsigned char>(rest_.front())} << taken;
      rest_.remove_prefix(1);
    }
    return value & low_ones(bits);
  }

  /// A number from 0 to `bound` - 1.
  std::uint64_t below(std::uint64_t bound) {
    assert_that(bound > 0, "there is something to choose from");
    // Two spare bits keep the remainders about equally likely.
    const auto bytes = static_cast<unsigned>(std::bit_width(bound - 1) + 2 + 7) / 8;
    return static_cast<std::uint64_t>(number(8 * bytes) % bound);
  }

  bool one_in(unsigned times) { return below(times) == times - 1; }

  template <typename Value>
  Value one_of(std::initializer_list<Value> values) {
    return *(values.begin() + below(values.size()));
  }

  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

}  // namespace lsncheck
