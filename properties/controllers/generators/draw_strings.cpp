#include <fmt/core.h>

#include <algorithm>

#include "controllers/generators/draw.hpp"
#include "controllers/subjects/spelling.hpp"

namespace lsncheck {
namespace {

using namespace std::string_view_literals;

// The neighbours in ASCII of each class of character that the grammar knows, and its punctuation.
constexpr std::string_view edge_bytes =
    "/:@G`g09AFafxXTtZz-.+ \t\r\n\v\0\x10\x7F\x80\xB0\xC1\xFF"sv;

char draw_byte(Choices& choices) {
  if (choices.one_in(4)) return static_cast<char>(choices.number(8));
  return edge_bytes[choices.below(edge_bytes.size())];
}

int draw_year(Choices& choices) {
  const int any = 1 + static_cast<int>(choices.below(9999));
  return choices.one_of({2026, 2024, 2000, 2100, 1, 9999, any, any, 100 * (1 + any % 99)});
}

std::string draw_error_text(Choices& choices) {
  std::string text = choices.one_of({"", "timed out", "a/b", "/", "ER/TS/"});
  for (unsigned count = choices.below(4); count > 0; --count) text += draw_byte(choices);
  if (choices.one_in(16)) text.insert(0, 768 - choices.below(2) - text.size(), 'e');
  return text;
}

void respell_lsn(Choices& choices, std::string& token) {
  const std::size_t zeros = std::min(token.find_first_not_of('0', 2), token.size() - 1) - 2;
  token.erase(2, choices.one_in(2) ? zeros : choices.below(zeros + 1));
  if (choices.one_in(2)) token.erase(0, 2);
}

void respell_time(Choices& choices, std::string& token, Time time) {
  if (choices.one_in(5)) {
    token = fmt::format("{:0{}}", time, 18 + choices.below(2));
    return;
  }
  const std::size_t zeros = token.size() - 1 - token.find_last_not_of('0');
  token.resize(token.size() - choices.below(zeros + 1));
  if (token.ends_with('.')) token.pop_back();
  if (choices.one_in(2)) token[10] = ' ';
  if (choices.one_in(2)) token += 'Z';
}

void recase(Choices& choices, std::string& token) {
  const Lsn flips = choices.one_of({Lsn{0}, lsn_max, choices.number(32)});
  for (std::size_t i = 0; i < token.size(); ++i) {
    const bool letter = (token[i] | 0x20) >= 'a' && (token[i] | 0x20) <= 'z';
    if (letter && ((flips >> i) & 1) != 0) token[i] = static_cast<char>(token[i] ^ 0x20);
  }
}

std::string draw_blanks(Choices& choices) { return choices.one_of({"", "", " ", "\r\n", "\t \n"}); }

/// The same state, as a person might type it.
std::string respell(Choices& choices, const Fields& fields) {
  std::vector<std::string> tokens = tokens_of(fields);
  for (std::size_t i = 0; i + (fields.er ? 1 : 0) < tokens.size(); ++i) {
    if (tokens[i].starts_with("0x")) respell_lsn(choices, tokens[i]);
    if (tokens[i].contains(':')) respell_time(choices, tokens[i], fields.ts);
    recase(choices, tokens[i]);
  }
  std::string text = join_tokens(tokens);
  // The last slash may go, unless it keeps a slash or a blank at the end of ER's text.
  if (choices.one_in(2) && !text.empty() && !"/ \t\r\n"sv.contains(text[text.size() - 2])) {
    text.pop_back();
  }
  text.insert(0, draw_blanks(choices));
  return text + draw_blanks(choices);
}

/// Rewrites the timestamp with fields at, or just past, the ends of their ranges.
void stretch_calendar(Choices& choices, std::string& text) {
  const std::size_t dash = text.find('-');
  if (dash == std::string::npos || dash < 4) return;
  const int year = choices.one_in(16) ? 0 : draw_year(choices);
  const unsigned month = choices.one_in(2) ? choices.below(14) : 2;
  const int day = choices.one_of({29, 29, 28, 30, 31, 32, 0});
  const char* time = choices.one_of({"", "", "", "T24:00:00", "T23:60:00", "T23:59:60"});
  const std::string stamp = fmt::format("{:04}-{:02}-{:02}{}", year, month, day, time);
  text.replace(dash - 4, stamp.size(), stamp);
}

void edit(Choices& choices, std::string& text) {
  const std::size_t at = choices.below(text.size() + 1);
  const std::size_t token_start = at == 0 ? 0 : text.rfind('/', at - 1) + 1;
  const std::size_t token_size = std::min(text.find('/', at), text.size()) + 1 - token_start;
  switch (choices.below(12)) {
    case 0: text.resize(at); break;
    case 1: text.erase(at, 1); break;
    case 2: text.insert(at, 1, draw_byte(choices)); break;
    case 3: text.erase(token_start, token_size); break;
    case 4:
      text.insert(token_start,
                  choices.one_of({"CS/1/", "CE/2/", "IR/3//", "IR/3/4/", "ER/", "ER", "/",
                                  "TS/639079488000000000/", "INITIAL/", "XY/5/"}));
      break;
    case 5: stretch_calendar(choices, text); break;
    case 6: {
      const std::size_t size = choices.one_of({1023U, 1024U, 1025U, 900U});
      text.resize(std::max(size, text.size()), choices.one_of({' ', 'e'}));
      break;
    }
    default: text.replace(at, 1, 1, draw_byte(choices));
  }
}

}  // namespace

Lsn draw_lsn(Choices& choices, Lsn near) {
  const Lsn nudge = choices.below(5);
  const auto around = [&](Lsn lsn) { return std::clamp<Lsn>(lsn + nudge, 2, lsn_max + 2) - 2; };
  switch (choices.below(8)) {
    case 4: return choices.number(80);
    case 5: return choices.number(1 + choices.below(80));
    case 6: return around(choices.one_of({Lsn{0}, lsn_max, power_of_two(79), power_of_two(63)}));
    case 7: return around(near | low_ones(8 * (1 + choices.below(9))));
    default: return around(near);
  }
}

Time draw_time(Choices& choices) {
  const int year = draw_year(choices);
  const int month = choices.one_of({3, 3, 1, 1 + static_cast<int>(choices.below(12))});
  const Time any_fraction = static_cast<Time>(choices.number(24)) % ticks_per_second;
  const Time fraction =
      choices.one_of<Time>({0, any_fraction, any_fraction / 1000 * 1000, 5'000'000});
  const Time any_second = static_cast<Time>(choices.number(24)) % (31 * Time{86'400});
  const Time second = choices.one_of<Time>({0, -1, -1, any_second, any_second});
  const Time time = midnight({year, month, 1}) + second * ticks_per_second + fraction;
  return time < 0 ? time_max : std::min(time, time_max);
}

Fields draw_fields(Choices& choices, Lsn near, bool extras) {
  using enum StateName;
  Fields fields{static_cast<StateName>((choices.below(15) + 1) / 2)};
  if (fields.name == initial) return fields;
  const auto has = [&](Set<StateName> always, Set<StateName> sometimes) {
    if (always.contains(fields.name)) return true;
    return sometimes.contains(fields.name) ? choices.one_in(2) : extras && choices.one_in(6);
  };
  if (has({ilupdate, tfend, tfstart, tfredo}, {ilend, error})) fields.cs = draw_lsn(choices, near);
  if (has({ilupdate, tfstart, tfredo}, {})) fields.ce = draw_lsn(choices, near);
  if (has({ilstart, ilend, ilupdate}, {error})) {
    fields.ir_start = draw_lsn(choices, near);
    const bool unusual = extras && choices.one_in(5);
    if ((fields.name != ilstart) != unusual) fields.ir_end = draw_lsn(choices, near);
  }
  fields.ts = draw_time(choices);
  if (extras ? has({}, {error}) : fields.name == error) {
    fields.er = extras ? draw_error_text(choices) : "The package failed";
  }
  return fields;
}

Text draw_text(Choices& choices, std::optional<Lsn> near) {
  const bool typed = choices.one_in(3);
  const bool damaged = !choices.one_in(3);
  const Fields fields = draw_fields(choices, near ? *near : choices.number(80), true);
  Text text{typed ? respell(choices, fields) : spell(fields)};
  if (damaged) return {damage(choices, std::move(text.bytes))};
  text.canonical = spell(fields);
  return text;
}

std::string damage(Choices& choices, std::string text) {
  for (int edits = choices.one_of({1, 1, 1, 2, 3}); edits > 0; --edits) edit(choices, text);
  return text;
}

}  // namespace lsncheck
