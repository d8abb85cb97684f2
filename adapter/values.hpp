// Converts values between the harness's types and the C header's.
#pragma once

#include <lsncheck/adapter.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/lsn.hpp"

namespace lsncheck {

inline lsncheck_lsn to_c(const std::optional<Lsn>& lsn) {
  lsncheck_lsn result{.present = lsn.has_value()};
  for (unsigned i = 0; lsn && i < LSNCHECK_LSN_SIZE; ++i) {
    result.bytes[i] = static_cast<std::uint8_t>(*lsn >> (8 * (LSNCHECK_LSN_SIZE - 1 - i)));
  }
  return result;
}

inline std::optional<Lsn> from_c(const lsncheck_lsn& lsn) {
  if (!lsn.present) return std::nullopt;
  Lsn result = 0;
  for (const std::uint8_t byte : lsn.bytes) result = result << 8 | byte;
  return result;
}

inline std::string from_c(const lsncheck_text& text) {
  return text.data == nullptr && text.size > 0 ? "(a null pointer with a size)"
                                               : std::string(text.data, text.data + text.size);
}

/// A copy that ends where its allocation does. Unlike ExactCopy it is never null, which C's string
/// functions forbid, and yet AddressSanitizer sees a read of an empty one.
class LentText {
 public:
  explicit LentText(std::string_view text)
      : bytes_(std::max<std::size_t>(text.size(), 1)), size_(text.size()) {
    std::ranges::copy(text, bytes_.begin());
  }

  lsncheck_text text() const { return {bytes_.data() + bytes_.size() - size_, size_}; }

 private:
  std::vector<char> bytes_;
  std::size_t size_;
};

/// The buffer that a call may write in.
class LentBuffer {
 public:
  /// Overwrites it, so that no answer can depend on what an earlier call left there.
  char* fresh() {
    std::ranges::fill(bytes_, '?');
    return bytes_.data();
  }

 private:
  std::vector<char> bytes_ = std::vector<char>(LSNCHECK_BUFFER_SIZE);
};

}  // namespace lsncheck
