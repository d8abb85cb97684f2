// LSNs as SQL Server's tools print them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cdcstate/cdcstate.hpp"

namespace lsncheck::diagnose {

inline constexpr std::size_t lsn_digits = 20;

/// `hex({0, 42}) == "0x0000000000000000002A"`.
std::string hex(cdcstate::Lsn lsn);
/// Both ends, joined by "..".
std::string hex(const cdcstate::Range& range);
/// `colon({0, 42}) == "00000000:00000000:002A"`.
std::string colon(cdcstate::Lsn lsn);

struct WrittenLsn {
  cdcstate::Lsn lsn;
  std::size_t digits = 0;
};

/// Reads either form. The colon form needs all its digits, because SQL Server's messages print
/// shorter parts in decimal.
std::optional<WrittenLsn> read_lsn(std::string_view text);

/// Whether a cell is an LSN, or the start of one, and could not be an ordinary number.
bool looks_like_lsn(std::string_view cell);

}  // namespace lsncheck::diagnose
