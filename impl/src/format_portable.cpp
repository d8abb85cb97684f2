// The canonical form, written two digits at a time.
#include <cstring>

#include "calendar.hpp"
#include "names.hpp"
#include "portable.hpp"

namespace cdcstate {
namespace {

template <std::size_t base>
constexpr auto digit_pairs = [] {
  std::array<std::array<char, 2>, base * base> pairs{};
  for (std::size_t value = 0; value < pairs.size(); ++value) {
    pairs[value] = {"0123456789ABCDEF"[value / base], "0123456789ABCDEF"[value % base]};
  }
  return pairs;
}();

char* write(std::string_view text, char* out) noexcept {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

// The number must fit the width.
template <std::size_t base, std::size_t width, typename Number>
char* write_digits(Number number, char* out) noexcept {
  if constexpr (width == 1) {
    *out = digit_pairs<base>[number][1];
  } else if constexpr (width == 2) {
    std::memcpy(out, digit_pairs<base>[number].data(), 2);
  } else {
    constexpr Number pair = base * base;
    write_digits<base, 2>(number % pair, write_digits<base, width - 2>(number / pair, out));
  }
  return out + width;
}

char* write_lsn(Lsn lsn, char* out) noexcept {
  out = write_digits<16, 4>(std::uint32_t{lsn.high()}, write("0x", out));
  return write_digits<16, 16>(lsn.low(), out);
}

char* write_time(Ticks ticks, char* out) noexcept {
  const auto [date, second_of_day, fraction] = detail::to_date_time(ticks);
  out = write_digits<10, 4>(date.year, out);
  out = write_digits<10, 2>(date.month, write("-", out));
  out = write_digits<10, 2>(date.day, write("-", out));
  out = write_digits<10, 2>(second_of_day / 3600, write("T", out));
  out = write_digits<10, 2>(second_of_day / 60 % 60, write(":", out));
  out = write_digits<10, 2>(second_of_day % 60, write(":", out));
  return write_digits<10, 7>(fraction, write(".", out));
}

}  // namespace

char* detail::write_head_portable(const State& state, char* out) noexcept {
  out = write(row(state_names, state.name), out);
  if (state.cs) out = write_lsn(*state.cs, write("/CS/", out));
  if (state.ce) out = write_lsn(*state.ce, write("/CE/", out));
  if (state.ir) {
    out = write("/", write_lsn(state.ir->start, write("/IR/", out)));
    if (state.ir->end) out = write_lsn(*state.ir->end, out);
  }
  return write("/", write_time(state.ts, write("/TS/", out)));
}

FixedText<22> format_lsn(Lsn lsn) noexcept {
  FixedText<22> text;
  write_lsn(lsn, text.characters.data());
  return text;
}

std::expected<FixedText<27>, ErrorKind> format_timestamp(Ticks ticks) noexcept {
  if (ticks > ticks_max) return std::unexpected(ErrorKind::bad_timestamp);
  FixedText<27> text;
  write_time(ticks, text.characters.data());
  return text;
}

}  // namespace cdcstate
