#include "core/time.hpp"

#include <fmt/core.h>

#include <charconv>
#include <chrono>

#include "support/errors.hpp"

namespace lsncheck {
namespace {

namespace chrono = std::chrono;
constexpr chrono::sys_days first_day = chrono::year{1} / 1 / 1;

/// The value of a run of decimal digits up to `limit`, or -1.
std::int64_t decimal(std::string_view digits, std::int64_t limit) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool whole = error == std::errc{} && end == digits.data() + digits.size();
  return whole && value <= static_cast<std::uint64_t>(limit) ? static_cast<Time>(value) : -1;
}

}  // namespace

Time midnight(const Date& date) {
  const chrono::sys_days day = chrono::year{date.year} / date.month / date.day;
  return (day - first_day).count() * ticks_per_day;
}

Date date_of(Time time) {
  const chrono::year_month_day date{first_day + chrono::days{time / ticks_per_day}};
  return {int{date.year()}, static_cast<int>(unsigned{date.month()}),
          static_cast<int>(unsigned{date.day()})};
}

std::string time_text(Time time) {
  assert_that(time >= 0 && time <= time_max, "a time lies in the years 1 to 9999");
  const Date date = date_of(time);
  const Time second = time % ticks_per_day / ticks_per_second;
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:07}", date.year, date.month, date.day,
                     second / 3600, second / 60 % 60, second % 60, time % ticks_per_second);
}

std::optional<Time> parse_time(std::string_view text) {
  if (text.size() == 18 || text.size() == 19) {
    if (const Time ticks = decimal(text, time_max); ticks >= 0) return ticks;
  }
  if (text.ends_with('Z') || text.ends_with('z')) text.remove_suffix(1);
  if (text.size() < 19 || text[4] != '-' || text[7] != '-' || text[13] != ':' || text[16] != ':' ||
      !std::string_view("Tt ").contains(text[10])) {
    return std::nullopt;
  }
  Time fraction = 0;
  if (text.size() > 19) {
    if (text[19] != '.' || text.size() > 27) return std::nullopt;
    fraction = decimal(text.substr(20), ticks_per_second);
    for (std::size_t size = text.size(); size < 27; ++size) fraction *= 10;
  }
  const auto field = [&](std::size_t at, std::size_t size, int limit) {
    return static_cast<int>(decimal(text.substr(at, size), limit));
  };
  const Date date{field(0, 4, 9999), field(5, 2, 12), field(8, 2, 31)};
  const Time hour = field(11, 2, 23);
  const Time minute = field(14, 2, 59);
  const Time second = field(17, 2, 59);
  if (date.year < 1 || date.month < 1 || date.day < 1 || hour < 0 || minute < 0 || second < 0 ||
      fraction < 0 || date_of(midnight(date)).day != date.day) {
    return std::nullopt;
  }
  return midnight(date) + ((hour * 60 + minute) * 60 + second) * ticks_per_second + fraction;
}

Time wall_clock() {
  const chrono::nanoseconds since_1970 = chrono::system_clock::now().time_since_epoch();
  return midnight({1970, 1, 1}) + since_1970.count() / 100;
}

}  // namespace lsncheck
