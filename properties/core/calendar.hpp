// The years that a server's clock can show, and the hours at which local clocks change.
#pragma once

#include <array>

#include "core/time.hpp"

namespace lsncheck {

/// CDC came with SQL Server 2008. Sound code may fail on a clock in the year 1 or 9999.
inline constexpr int server_year_min = 2008;
inline constexpr int server_year_max = 2099;

/// The nearest time within those years.
Time clamp_to_server_years(Time time);

/// A moment at which daylight saving time begins or ends.
struct ClockChange {
  int month;
  int sunday;  ///< Which Sunday of the month, where 5 is the last.
  int hour;    ///< From the start of that Sunday, in UTC.

  Time time_in(int year) const;
};

/// Where clocks go back an hour.
inline constexpr auto autumn_changes = std::to_array<ClockChange>({
    {10, 5, 1},  // Europe.
    {11, 1, 6},  // North America, from east to west.
    {11, 1, 7},
    {11, 1, 8},
    {11, 1, 9},
    {4, 1, -8},   // South-east Australia.
    {4, 1, -10},  // New Zealand.
    {10, 5, 3},   // Europe and North America by the wall clock, for code that takes UTC for local.
    {11, 1, 2},
});

/// Where they go forward: Europe, North America's east, and both by the wall clock.
inline constexpr auto spring_changes =
    std::to_array<ClockChange>({{3, 5, 1}, {3, 2, 7}, {3, 5, 2}, {3, 2, 2}});

/// Whether an autumn change lies between two times, so that a local clock shows the later one as
/// the earlier.
bool local_clock_goes_back(Time earlier, Time later);

}  // namespace lsncheck
