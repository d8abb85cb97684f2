// The simulated clock's values, and their text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lsncheck {

/// UTC, in ticks of 100 ns since 0001-01-01.
using Time = std::int64_t;

inline constexpr Time ticks_per_millisecond = 10'000;
inline constexpr Time ticks_per_second = 1000 * ticks_per_millisecond;
inline constexpr Time ticks_per_minute = 60 * ticks_per_second;
inline constexpr Time ticks_per_hour = 60 * ticks_per_minute;
inline constexpr Time ticks_per_day = 24 * ticks_per_hour;
inline constexpr Time time_max = 3'155'378'975'999'999'999;

struct Date {
  int year = 1;
  int month = 1;
  int day = 1;
};

/// The first tick of a date. A day past the month's end runs on into the next month.
Time midnight(const Date& date);
Date date_of(Time time);

/// `time_text(0) == "0001-01-01T00:00:00.0000000"`.
std::string time_text(Time time);

/// Reads every spelling that a state string's TS may have: `parse_time("0001-01-01 00:00:01Z")`.
std::optional<Time> parse_time(std::string_view text);

/// The real time, for commands that stamp a state. Nothing that is judged may depend on it.
Time wall_clock();

}  // namespace lsncheck
