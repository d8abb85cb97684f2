#include "core/calendar.hpp"

#include <algorithm>

namespace lsncheck {

Time clamp_to_server_years(Time time) {
  static const Time first = midnight({server_year_min, 1, 1});
  static const Time last = midnight({server_year_max + 1, 1, 1}) - 1;
  return std::clamp(time, first, last);
}

Time ClockChange::time_in(int year) const {
  // `day` is the last on which that Sunday can fall. Day 0, in the year 1, was a Monday.
  const Date day_after = sunday == 5 ? Date{year, month + 1, 1} : Date{year, month, 7 * sunday + 1};
  const Time day = midnight(day_after) / ticks_per_day - 1;
  return (day - (day + 1) % 7) * ticks_per_day + hour * ticks_per_hour;
}

bool local_clock_goes_back(Time earlier, Time later) {
  if (later <= earlier || later - earlier >= ticks_per_hour) return false;
  return std::ranges::any_of(autumn_changes,
                             [&, year = date_of(later).year](const ClockChange& change) {
                               const Time at = change.time_in(year);
                               return earlier < at && at <= later;
                             });
}

}  // namespace lsncheck
