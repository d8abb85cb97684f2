// The harness's own LSN, which shares nothing with the model's or the library's.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lsncheck {

/// Holds 80 bits with room to spare, so the harness's own arithmetic never wraps or saturates.
using Lsn = unsigned __int128;

constexpr Lsn power_of_two(unsigned exponent) { return Lsn{1} << exponent; }
constexpr Lsn low_ones(unsigned bits) { return power_of_two(bits) - 1; }

inline constexpr Lsn lsn_max = low_ones(80);
/// A simulated log jumps no higher, which leaves any trace room to go on in steps of one.
inline constexpr Lsn log_ceiling = lsn_max - low_ones(32);

/// `lsn_text(42) == "0x0000000000000000002A"`.
std::string lsn_text(Lsn lsn);

/// Reads an optional `0x` and 1 to 20 hex digits, in either case: `parse_lsn("2a") == 42`.
std::optional<Lsn> parse_lsn(std::string_view text);

/// Inclusive at both ends.
struct Span {
  Lsn from = 0;
  Lsn to = 0;
  bool operator==(const Span&) const = default;
};

/// Both ends, joined by "..".
std::string span_text(const Span& span);

}  // namespace lsncheck
