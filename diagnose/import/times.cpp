#include "diagnose/import/times.hpp"

#include <chrono>
#include <ctime>

#include "diagnose/import/words.hpp"
#include "support/text.hpp"

namespace lsncheck::diagnose {
namespace {

/// Reads the parts of a time from left to right. A part that is not there consumes nothing.
class TimeReader {
 public:
  explicit TimeReader(const std::string& text) : rest_(text.c_str()) {}

  bool at_end() const { return *rest_ == '\0'; }

  std::optional<Ticks> date(DateOrder order) {
    const bool day_first = order == DateOrder::day_first;
    for (const char* format :
         {"%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", day_first ? "%d/%m/%Y" : "%m/%d/%Y",
          day_first ? "%d-%m-%Y" : "%m-%d-%Y", "%b %d %Y", "%b %d, %Y", "%d %b %Y", "%d-%b-%Y"}) {
      const char* const start = rest_;
      if (take(format) && fields_.tm_year >= 0) return midnight();
      rest_ = start;
    }
    const bool short_year =
        take(day_first ? "%d/%m/%y" : "%m/%d/%y") || take("%d.%m.%y") || take("%d-%b-%y");
    return short_year ? midnight() : std::nullopt;
  }

  Ticks time_of_day() {
    if (!take("T%H:%M") && !take(" %H:%M")) return 0;
    auto hours = static_cast<Ticks>(fields_.tm_hour);
    Ticks time = static_cast<Ticks>(fields_.tm_min) * one_minute;
    if (take(":%S")) time += static_cast<Ticks>(fields_.tm_sec) * one_second;
    if (take(".") || take(",")) {
      for (Ticks unit = one_second / 10; is_digit(*rest_); unit /= 10) {
        time += unit * static_cast<Ticks>(*rest_++ - '0');
      }
    }
    if (take(" AM") || take(" am")) hours %= 12;
    if (take(" PM") || take(" pm")) hours = hours % 12 + 12;
    return time + hours * one_hour;
  }

  /// In ticks east of Greenwich, modulo 2^64.
  Ticks offset() {
    return !take(" UTC") && take("%z") ? static_cast<Ticks>(fields_.tm_gmtoff) * one_second : 0;
  }

 private:
  bool take(const char* format) {
    fields_ = {};
    const char* const end = strptime(rest_, format, &fields_);
    if (end != nullptr) rest_ = end;
    return end != nullptr;
  }

  std::optional<Ticks> midnight() const {
    const auto day =
        std::chrono::year(fields_.tm_year + 1900) / (fields_.tm_mon + 1) / fields_.tm_mday;
    if (!day.ok()) return std::nullopt;
    const auto days = std::chrono::sys_days(day).time_since_epoch().count();
    return unix_epoch + static_cast<Ticks>(days) * one_day;
  }

  const char* rest_;
  std::tm fields_{};
};

}  // namespace

std::optional<Ticks> read_time(std::string_view text, DateOrder order) {
  if (const auto time = cdcstate::parse_timestamp(text)) return *time;
  const std::string terminated(text);
  TimeReader reader(terminated);
  const std::optional<Ticks> date = reader.date(order);
  if (!date) return std::nullopt;
  const Ticks local = *date + reader.time_of_day();
  const Ticks time = local - reader.offset();
  if (!reader.at_end() || time > cdcstate::ticks_max) return std::nullopt;
  return time;
}

bool looks_like_time(std::string_view text) {
  return read_time(text, DateOrder::month_first) || read_time(text, DateOrder::day_first);
}

std::string time_text(Ticks time) {
  return std::string(cdcstate::format_timestamp(std::min(time, cdcstate::ticks_max))->view());
}

std::string duration_text(Ticks length) {
  if (length >= 2 * one_day) return counted(length / one_day, "day");
  if (length >= 2 * one_hour) return counted(length / one_hour, "hour");
  if (length >= one_minute) return counted(length / one_minute, "minute");
  return counted(length / one_second, "second");
}

}  // namespace lsncheck::diagnose
