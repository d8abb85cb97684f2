#include "baseline.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <utility>

namespace cdcstate::baseline {
namespace {

namespace chrono = std::chrono;

using TickDuration = chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
constexpr chrono::sys_days epoch = chrono::year(1) / 1 / 1;

constexpr std::array<std::string_view, 8> names = {"",      "ILSTART", "ILEND",  "ILUPDATE",
                                                   "TFEND", "TFSTART", "TFREDO", "ERROR"};

bool is_complete(const State& state) {
  switch (state.name) {
    case StateName::ilstart:
    case StateName::ilend: return state.ir.has_value();
    case StateName::ilupdate: return state.cs && state.ce && state.ir;
    case StateName::tfend: return state.cs.has_value();
    case StateName::tfstart:
    case StateName::tfredo: return state.cs && state.ce;
    default: return true;
  }
}

bool is_word(std::string_view token, std::string_view upper) {
  return std::ranges::equal(token, upper, {}, [](char byte) {
    return byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte;
  });
}

template <int base = 10, typename Number>
bool read_number(std::string_view digits, Number& number) {
  const char* const begin = digits.data();
  const char* const end = begin + digits.size();
  const auto result = std::from_chars(begin, end, number, base);
  return result.ec == std::errc() && result.ptr == end;
}

std::optional<Lsn> read_lsn(std::string_view token) {
  if (token.starts_with("0x") || token.starts_with("0X")) token.remove_prefix(2);
  if (token.size() > 20) return std::nullopt;
  const std::size_t split = token.size() > 16 ? token.size() - 16 : 0;
  std::uint16_t high = 0;
  std::uint64_t low = 0;
  if (split > 0 && !read_number<16>(token.substr(0, split), high)) return std::nullopt;
  if (!read_number<16>(token.substr(split), low)) return std::nullopt;
  return Lsn(high, low);
}

std::optional<Ticks> read_time(std::string_view token) {
  if (token.size() < 18) return std::nullopt;
  if (token[4] != '-') {
    Ticks ticks = 0;
    if (token.size() > 19 || !read_number(token, ticks) || ticks > ticks_max) return std::nullopt;
    return ticks;
  }
  if (token.ends_with('Z') || token.ends_with('z')) token.remove_suffix(1);
  unsigned year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0, fraction = 0;
  if (token.size() < 19 || token.size() > 27 || token[7] != '-' ||
      (token[10] != 'T' && token[10] != 't' && token[10] != ' ') || token[13] != ':' ||
      token[16] != ':' || !read_number(token.substr(0, 4), year) ||
      !read_number(token.substr(5, 2), month) || !read_number(token.substr(8, 2), day) ||
      !read_number(token.substr(11, 2), hour) || !read_number(token.substr(14, 2), minute) ||
      !read_number(token.substr(17, 2), second)) {
    return std::nullopt;
  }
  if (token.size() > 19) {
    if (token[19] != '.' || !read_number(token.substr(20), fraction)) return std::nullopt;
    for (std::size_t size = token.size(); size < 27; ++size) fraction *= 10;
  }
  const auto date = chrono::year(static_cast<int>(year)) / chrono::month(month) / chrono::day(day);
  if (year == 0 || !date.ok() || hour > 23 || minute > 59 || second > 59) return std::nullopt;
  const TickDuration time = chrono::sys_days(date) - epoch + chrono::hours(hour) +
                            chrono::minutes(minute) + chrono::seconds(second) +
                            TickDuration(fraction);
  return static_cast<Ticks>(time.count());
}

char* write_lsn(char* out, Lsn lsn) {
  return fmt::format_to(out, FMT_COMPILE("0x{:04X}{:016X}"), lsn.high(), lsn.low());
}

char* write_time(char* out, Ticks ticks) {
  const auto time = epoch + TickDuration(static_cast<std::int64_t>(ticks));
  const auto midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day date(midnight);
  const chrono::hh_mm_ss clock(time - midnight);
  return fmt::format_to(out, FMT_COMPILE("/TS/{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:07}/"),
                        static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                        static_cast<unsigned>(date.day()), clock.hours().count(),
                        clock.minutes().count(), clock.seconds().count(),
                        clock.subseconds().count());
}

}  // namespace

std::expected<State, ParseError> parse(std::string_view text) {
  if (text.size() > text_size_max) {
    return std::unexpected(ParseError{ErrorKind::too_long, text_size_max});
  }
  const auto is_space = [](char byte) {
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
  };
  std::string_view rest = text;
  while (!rest.empty() && is_space(rest.front())) rest.remove_prefix(1);
  while (!rest.empty() && is_space(rest.back())) rest.remove_suffix(1);
  State state;
  if (rest.empty()) return state;

  const char* const end = rest.data() + rest.size();
  std::string_view token;
  const auto next = [&] {
    token = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(token.size() + 1, rest.size()));
    return token;
  };
  const auto fault = [&](ErrorKind kind, const char* at) {
    return std::unexpected(ParseError{kind, static_cast<std::size_t>(at - text.data())});
  };

  next();
  const auto name = std::find_if(names.begin() + 1, names.end(),
                                 [&](std::string_view upper) { return is_word(token, upper); });
  if (name == names.end()) return fault(ErrorKind::unknown_state, token.data());
  state.name = static_cast<StateName>(name - names.begin());

  next();
  for (const auto& [tag, lsn] : {std::pair{"CS", &state.cs}, std::pair{"CE", &state.ce}}) {
    if (!is_word(token, {tag, 2})) continue;
    *lsn = read_lsn(next());
    if (!*lsn) return fault(ErrorKind::bad_lsn, token.data());
    next();
  }
  if (is_word(token, "IR")) {
    const auto start = read_lsn(next());
    if (!start) return fault(ErrorKind::bad_lsn, token.data());
    state.ir = InitialRange{*start, read_lsn(next())};
    if (!state.ir->end && !token.empty()) return fault(ErrorKind::bad_lsn, token.data());
    next();
  }

  if (token.data() == end) return fault(ErrorKind::missing_component, end);
  if (!is_word(token, "TS")) return fault(ErrorKind::unexpected_component, token.data());
  const auto ticks = read_time(next());
  if (!ticks) return fault(ErrorKind::bad_timestamp, token.data());
  state.ts = *ticks;

  if (!rest.empty()) {
    if (!is_word(rest.substr(0, 3), "ER/"))
      return fault(ErrorKind::unexpected_component, rest.data());
    rest.remove_prefix(3);
    if (rest.ends_with('/')) rest.remove_suffix(1);
    if (rest.size() > error_text_size_max) {
      return fault(ErrorKind::too_long, rest.data() + error_text_size_max);
    }
    state.er = rest;
  }
  if (!is_complete(state)) return fault(ErrorKind::missing_component, end);
  return state;
}

std::expected<std::string_view, ErrorKind> format(const State& state, Buffer& buffer) {
  if (state.name == StateName::initial) {
    if (!state.cs && !state.ce && !state.ir && !state.er) return "";
    return std::unexpected(ErrorKind::unexpected_component);
  }
  if (state.name > StateName::error) return std::unexpected(ErrorKind::unknown_state);
  if (state.ts > ticks_max) return std::unexpected(ErrorKind::bad_timestamp);
  if (state.er && state.er->size() > error_text_size_max) {
    return std::unexpected(ErrorKind::too_long);
  }
  if (!is_complete(state)) return std::unexpected(ErrorKind::missing_component);

  char* out =
      fmt::format_to(buffer.data(), FMT_COMPILE("{}"), names[std::to_underlying(state.name)]);
  if (state.cs) out = write_lsn(fmt::format_to(out, FMT_COMPILE("/CS/")), *state.cs);
  if (state.ce) out = write_lsn(fmt::format_to(out, FMT_COMPILE("/CE/")), *state.ce);
  if (state.ir) {
    out = write_lsn(fmt::format_to(out, FMT_COMPILE("/IR/")), state.ir->start);
    *out++ = '/';
    if (state.ir->end) out = write_lsn(out, *state.ir->end);
  }
  out = write_time(out, state.ts);
  if (state.er) out = fmt::format_to(out, FMT_COMPILE("ER/{}/"), *state.er);
  return std::string_view(buffer.data(), out);
}

}  // namespace cdcstate::baseline
