// The spellings that the codec and the machine need at compile time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

namespace cdcstate::detail {

// A caller can cast any byte to an enumeration. Every table indexed by one ends in a row for the
// values that are no enumerator, and is read through this function.
template <typename Table, typename Enumeration>
constexpr const auto& row(const Table& table, Enumeration value) noexcept {
  return table[std::min<std::size_t>(std::to_underlying(value), table.size() - 1)];
}

inline constexpr std::string_view unknown = "unknown";

inline constexpr auto state_names = std::to_array<std::string_view>(
    {"INITIAL", "ILSTART", "ILEND", "ILUPDATE", "TFEND", "TFSTART", "TFREDO", "ERROR", unknown});

inline constexpr auto operation_names = std::to_array<std::string_view>(
    {"MarkInitialLoadStart", "MarkInitialLoadEnd", "MarkCdcStart", "GetProcessingRange",
     "MarkProcessedRange", "ResetCdcState", unknown});

}  // namespace cdcstate::detail
