// What a state string holds. The model is never tuned: it is written to be read.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lsncheck::model {

/// SQL Server's binary(10): big-endian, so that arrays compare as the numbers do.
using Lsn = std::array<std::uint8_t, 10>;

/// UTC, in units of 100 ns since 0001-01-01.
using Ticks = std::int64_t;

enum class Name { initial, ilstart, ilend, ilupdate, tfend, tfstart, tfredo, error };

inline constexpr std::array<std::string_view, 8> state_names = {
    "INITIAL", "ILSTART", "ILEND", "ILUPDATE", "TFEND", "TFSTART", "TFREDO", "ERROR"};

inline std::string_view spelling(Name name) { return state_names.at(static_cast<unsigned>(name)); }

struct InitialRange {
  Lsn start;
  std::optional<Lsn> end;
};

struct State {
  Name name = Name::initial;
  std::optional<Lsn> cs;  ///< The last LSN already processed.
  std::optional<Lsn> ce;  ///< The last LSN of the open range.
  std::optional<InitialRange> ir;
  Ticks ts = 0;
  std::optional<std::string> er;
};

}  // namespace lsncheck::model
