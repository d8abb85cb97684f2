#include "controllers/generators/typing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "controllers/subjects/spelling.hpp"

namespace lsncheck {
namespace {

void respell_lsn(std::string& token, const LsnSpelling& spelling) {
  const std::size_t zeros = std::min(token.find_first_not_of('0', 2), token.size() - 1) - 2;
  token.erase(2, std::min<std::size_t>(zeros, spelling.zeros_dropped));
  if (spelling.drops_prefix) token.erase(0, 2);
}

void respell_time(std::string& token, Time time, const TimeSpelling& spelling) {
  if (spelling.tick_digits > 0) {
    token = fmt::format("{:0{}}", time, int{spelling.tick_digits});
    return;
  }
  const std::size_t zeros = token.size() - 1 - token.find_last_not_of('0');
  token.resize(token.size() - std::min<std::size_t>(zeros, spelling.zeros_dropped));
  if (token.ends_with('.')) token.pop_back();
  if (spelling.has_space) token[10] = ' ';
  if (spelling.has_zone) token += 'Z';
}

void flip_case(std::string& token, std::uint64_t flips) {
  for (std::size_t i = 0; i < token.size(); ++i) {
    const bool letter = (token[i] | 0x20) >= 'a' && (token[i] | 0x20) <= 'z';
    if (letter && ((flips >> i) & 1) != 0) token[i] = static_cast<char>(token[i] ^ 0x20);
  }
}

void apply_edit(std::string& text, const Edit& edit) {
  const std::size_t at = edit.place % (text.size() + 1);
  const std::size_t token_start = at == 0 ? 0 : text.rfind('/', at - 1) + 1;
  const std::size_t token_size = std::min(text.find('/', at), text.size()) + 1 - token_start;
  switch (edit.kind) {
    case Edit::Kind::replace_byte: text.replace(at, 1, edit.text); break;
    case Edit::Kind::cut: text.resize(at); break;
    case Edit::Kind::erase_byte: text.erase(at, 1); break;
    case Edit::Kind::insert: text.insert(at, edit.text); break;
    case Edit::Kind::erase_token: text.erase(token_start, token_size); break;
    case Edit::Kind::insert_token: text.insert(token_start, edit.text); break;
    case Edit::Kind::pad:
      text.resize(std::max<std::size_t>(edit.place, text.size()), edit.text.at(0));
      break;
    case Edit::Kind::replace_date:
      if (const std::size_t dash = text.find('-'); dash != std::string::npos && dash >= 4) {
        text.replace(dash - 4, edit.text.size(), edit.text);
      }
  }
}

}  // namespace

std::string respell(const Fields& fields, const Spelling& spelling) {
  std::vector<std::string> tokens = tokens_of(fields);
  for (std::size_t i = 0, lsns = 0; i + (fields.er ? 1 : 0) < tokens.size(); ++i) {
    if (tokens[i].starts_with("0x")) respell_lsn(tokens[i], spelling.lsns.at(lsns++));
    if (tokens[i].contains(':')) respell_time(tokens[i], fields.ts, spelling.time);
    flip_case(tokens[i], std::rotr(spelling.case_flips, 5 * static_cast<int>(i)));
  }
  std::string text = join_tokens(tokens);
  // The last slash may go, unless it keeps a slash or a blank at the end of ER's text.
  if (spelling.margins.drops_slash && !text.empty() &&
      !std::string_view("/ \t\r\n").contains(text[text.size() - 2])) {
    text.pop_back();
  }
  return spelling.margins.before + text + spelling.margins.after;
}

std::string damage(std::string text, const std::vector<Edit>& edits) {
  for (const Edit& edit : edits) apply_edit(text, edit);
  return text;
}

}  // namespace lsncheck
