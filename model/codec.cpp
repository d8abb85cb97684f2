#include "model/codec.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>

namespace lsncheck::model {
namespace {

namespace chrono = std::chrono;
using TickCount = chrono::duration<Ticks, std::ratio<1, 10'000'000>>;

constexpr std::size_t input_bytes_max = 1024;
constexpr std::size_t error_bytes_max = 768;
constexpr std::uint64_t ticks_max = 3'155'378'975'999'999'999;
constexpr chrono::sys_days first_day = chrono::year{1} / 1 / 1;
constexpr std::string_view hex_digits = "0123456789ABCDEF";
constexpr std::string_view time_shape = "0000-00-00T00:00:00.0000000";
constexpr std::string_view blanks = " \t\r\n";

std::string upper_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return result;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool all_digits(std::string_view text) { return std::ranges::all_of(text, is_digit); }

std::optional<Lsn> read_lsn(std::string digits) {
  if (digits.starts_with("0X")) digits.erase(0, 2);
  if (digits.empty() || digits.size() > 20) return std::nullopt;
  digits.insert(0, 20 - digits.size(), '0');
  Lsn lsn{};
  for (std::size_t i = 0; i < lsn.size(); ++i) {
    const char* pair = &digits[2 * i];
    if (std::from_chars(pair, pair + 2, lsn[i], 16).ptr != pair + 2) return std::nullopt;
  }
  return lsn;
}

std::optional<Ticks> read_calendar_time(std::string text) {
  // Bring every accepted spelling to the canonical one, then read that.
  if (text.ends_with('Z')) text.pop_back();
  if (text.size() == 19) text += ".0";
  if (text.size() < 21 || text.size() > time_shape.size()) return std::nullopt;
  text.resize(time_shape.size(), '0');
  if (text[10] == ' ') text[10] = 'T';
  for (std::size_t i = 0; i < time_shape.size(); ++i) {
    const bool fits = time_shape[i] == '0' ? is_digit(text[i]) : text[i] == time_shape[i];
    if (!fits) return std::nullopt;
  }

  const auto number = [&](std::size_t at, std::size_t size) {
    int value = 0;
    std::from_chars(&text[at], &text[at + size], value);
    return value;
  };
  const chrono::year_month_day date = chrono::year{number(0, 4)} / number(5, 2) / number(8, 2);
  const chrono::hours hour{number(11, 2)};
  const chrono::minutes minute{number(14, 2)};
  const chrono::seconds second{number(17, 2)};
  if (!date.ok() || date.year() == chrono::year{0}) return std::nullopt;
  if (hour.count() > 23 || minute.count() > 59 || second.count() > 59) return std::nullopt;
  const TickCount fraction{number(20, 7)};
  return (chrono::sys_days{date} - first_day + hour + minute + second + fraction).count();
}

std::optional<Ticks> read_time(const std::string& text) {
  if (!all_digits(text)) return read_calendar_time(text);
  if (text.size() != 18 && text.size() != 19) return std::nullopt;
  const std::uint64_t ticks = std::stoull(text);
  if (ticks > ticks_max) return std::nullopt;
  return static_cast<Ticks>(ticks);
}

bool has_required_components(const State& state) {
  switch (state.name) {
    case Name::ilstart:
    case Name::ilend: return state.ir.has_value();
    case Name::ilupdate: return state.cs && state.ce && state.ir;
    case Name::tfend: return state.cs.has_value();
    case Name::tfstart:
    case Name::tfredo: return state.cs && state.ce;
    default: return true;
  }
}

/// Walks over the tokens between slashes. Past the end, every token is empty.
struct Tokens {
  std::string_view text;
  std::size_t offset;

  bool at_end() const { return offset == text.size(); }
  std::string_view rest() const { return text.substr(offset); }
  std::string_view as_written() const { return rest().substr(0, rest().find('/')); }
  std::string peek() const { return upper_case(as_written()); }
  void advance() { offset = std::min(offset + as_written().size() + 1, text.size()); }

  bool skip(std::string_view token) {
    if (peek() != token) return false;
    advance();
    return true;
  }

  /// Moves on only where the token is an LSN, so that a refusal points at it.
  std::optional<Lsn> take_lsn() {
    const std::optional<Lsn> lsn = read_lsn(peek());
    if (lsn) advance();
    return lsn;
  }
};

std::string write_lsn(const Lsn& lsn) {
  std::string text = "0x00000000000000000000";
  for (std::size_t i = 0; i < lsn.size(); ++i) {
    text[2 * i + 2] = hex_digits[lsn[i] / 16];
    text[2 * i + 3] = hex_digits[lsn[i] % 16];
  }
  return text;
}

std::string write_time(Ticks ticks) {
  const auto days = chrono::floor<chrono::days>(TickCount{ticks});
  const chrono::year_month_day date{first_day + days};
  const chrono::hh_mm_ss time{TickCount{ticks} - days};
  std::string text(time_shape);
  const auto put = [&](std::size_t at, std::size_t size, std::int64_t number) {
    for (; size > 0; number /= 10) text[at + --size] = static_cast<char>('0' + number % 10);
  };
  put(0, 4, int{date.year()});
  put(5, 2, unsigned{date.month()});
  put(8, 2, unsigned{date.day()});
  put(11, 2, time.hours().count());
  put(14, 2, time.minutes().count());
  put(17, 2, time.seconds().count());
  put(20, 7, time.subseconds().count());
  return text;
}

}  // namespace

std::expected<State, ParseError> parse(std::string_view input) {
  if (input.size() > input_bytes_max) {
    return std::unexpected(ParseError{"too-long", input_bytes_max});
  }
  const std::size_t first = input.find_first_not_of(blanks);
  if (first == std::string_view::npos) return State{};
  Tokens tokens{input.substr(0, input.find_last_not_of(blanks) + 1), first};
  const auto refuse = [&](std::string_view kind, std::size_t further = 0) {
    return std::unexpected(ParseError{kind, tokens.offset + further});
  };

  State state;
  // INITIAL is left out: its only spelling is the empty string.
  const auto* name = std::find(state_names.begin() + 1, state_names.end(), tokens.peek());
  if (name == state_names.end()) return refuse("unknown-state");
  state.name = static_cast<Name>(name - state_names.begin());
  tokens.advance();

  if (tokens.skip("CS")) {
    state.cs = tokens.take_lsn();
    if (!state.cs) return refuse("bad-lsn");
  }
  if (tokens.skip("CE")) {
    state.ce = tokens.take_lsn();
    if (!state.ce) return refuse("bad-lsn");
  }
  if (tokens.skip("IR")) {
    const std::optional<Lsn> start = tokens.take_lsn();
    if (!start) return refuse("bad-lsn");
    state.ir = InitialRange{*start, tokens.take_lsn()};
    if (!state.ir->end && !tokens.skip("")) return refuse("bad-lsn");
  }

  if (tokens.at_end()) return refuse("missing-component");
  if (!tokens.skip("TS")) return refuse("unexpected-component");
  const std::optional<Ticks> time = read_time(tokens.peek());
  if (!time) return refuse("bad-timestamp");
  state.ts = *time;
  tokens.advance();

  if (!tokens.at_end()) {
    if (upper_case(tokens.rest().substr(0, 3)) != "ER/") return refuse("unexpected-component");
    tokens.advance();
    state.er = std::string(tokens.rest());
    if (state.er->ends_with('/')) state.er->pop_back();
    if (state.er->size() > error_bytes_max) return refuse("too-long", error_bytes_max);
    tokens.offset = tokens.text.size();
  }

  if (!has_required_components(state)) return refuse("missing-component");
  return state;
}

std::string format(const State& state) {
  if (state.name == Name::initial) return "";
  std::string text = std::string(spelling(state.name)) + "/";
  if (state.cs) text += "CS/" + write_lsn(*state.cs) + "/";
  if (state.ce) text += "CE/" + write_lsn(*state.ce) + "/";
  if (state.ir) {
    text += "IR/" + write_lsn(state.ir->start) + "/";
    text += (state.ir->end ? write_lsn(*state.ir->end) : "") + "/";
  }
  text += "TS/" + write_time(state.ts) + "/";
  if (state.er) text += "ER/" + *state.er + "/";
  return text;
}

}  // namespace lsncheck::model
