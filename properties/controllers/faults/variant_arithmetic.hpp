// How the variant machine adds to, compares and stores LSNs.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "controllers/faults/fault.hpp"
#include "core/lsn.hpp"

namespace lsncheck {

class VariantArithmetic {
 public:
  explicit VariantArithmetic(std::optional<Fault> fault) : fault_(fault) {}

  Lsn next(Lsn lsn) const {
    if (lsn == lsn_max) return lsn;
    const Lsn carried = low_ones(carry_bits());
    return (lsn & ~carried) | ((lsn + 1) & carried);
  }

  bool above(Lsn a, Lsn b) const {
    if (fault_ == Fault::compare_mixed_case) return lower_case(lsn_text(a)) > lsn_text(b);
    return rank(a) > rank(b);
  }

  Lsn greater(Lsn position, Lsn other) const { return above(other, position) ? other : position; }

  Lsn stored(Lsn lsn) const {
    if (fault_ == Fault::lsn_in_64_bits) return lsn & low_ones(64);
    for (unsigned shift = 0; fault_ == Fault::high_bytes_damaged && shift < 80; shift += 8) {
      // What a column of ASCII text does to a byte that it cannot hold.
      if (((lsn >> shift) & 0x80) != 0) lsn = (lsn & ~(Lsn{0xFF} << shift)) | Lsn{'?'} << shift;
    }
    return lsn;
  }

 private:
  unsigned carry_bits() const {
    if (fault_ == Fault::carry_dropped_8) return 8;
    if (fault_ == Fault::carry_dropped_16) return 16;
    if (fault_ == Fault::carry_dropped_48) return 48;
    return fault_ == Fault::carry_dropped_64 ? 64 : 80;
  }

  /// A number that orders as the comparison does.
  Lsn rank(Lsn lsn) const {
    if (fault_ == Fault::compare_signed) return lsn ^ power_of_two(79);
    if (fault_ == Fault::compare_signed_low) return lsn ^ power_of_two(63);
    if (fault_ == Fault::compare_signed_middle) return lsn ^ power_of_two(47);
    if (fault_ == Fault::compare_signed_last) return lsn ^ power_of_two(15);
    if (fault_ == Fault::compare_signed_bytes) return lsn ^ (lsn_max / 0xFF * 0x80);
    if (fault_ != Fault::compare_little_endian) return lsn;
    Lsn reversed = 0;
    for (unsigned shift = 0; shift < 80; shift += 8)
      reversed = reversed << 8 | ((lsn >> shift) & 0xFF);
    return reversed;
  }

  static std::string lower_case(std::string text) {
    for (char& c : text) c = static_cast<char>(c | 0x20);
    return text;
  }

  std::optional<Fault> fault_;
};

}  // namespace lsncheck
