// Dates and times as SQL Server's tools and spreadsheets write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cdcstate/cdcstate.hpp"

namespace lsncheck::diagnose {

using cdcstate::Ticks;

inline constexpr Ticks one_second = 10'000'000;
inline constexpr Ticks one_minute = 60 * one_second;
inline constexpr Ticks one_hour = 60 * one_minute;
inline constexpr Ticks one_day = 24 * one_hour;
inline constexpr Ticks unix_epoch = 719'162 * one_day;

/// How to read 01/02/2026.
enum class DateOrder : std::uint8_t { month_first, day_first };

/// Reads a date, with or without a time of day. One that names no offset counts as UTC.
std::optional<Ticks> read_time(std::string_view text, DateOrder order);

/// Whether the text is a time in either order.
bool looks_like_time(std::string_view text);

/// `time_text(0) == "0001-01-01T00:00:00.0000000"`.
std::string time_text(Ticks time);

/// In its largest whole unit: `duration_text(90 * one_second) == "1 minute"`.
std::string duration_text(Ticks length);

}  // namespace lsncheck::diagnose
