#include "diagnose/import/state_text.hpp"

#include <fmt/core.h>

#include "diagnose/import/lsn_text.hpp"
#include "diagnose/import/words.hpp"
#include "support/errors.hpp"

namespace lsncheck::diagnose {
namespace {

using cdcstate::ErrorKind;

constexpr std::size_t column_characters = 256;

std::string_view first_token(std::string_view text) { return text.substr(0, text.find('/')); }

std::string_view after_first_token(std::string_view text) {
  return text.substr(std::min(first_token(text).size() + 1, text.size()));
}

std::span<const cdcstate::StateName> written_names() {
  return cdcstate::all_state_names().subspan(1);
}

bool starts_a_name(std::string_view text) {
  return std::ranges::any_of(written_names(),
                             [&](auto state) { return starts_with_word(name(state), text); });
}

/// Whether the fault is only that the string stops too soon.
bool stops_early(std::string_view text, const cdcstate::ParseError& error) {
  const std::string_view rest = trimmed(text.substr(std::min(error.offset, text.size())));
  switch (error.kind) {
    case ErrorKind::too_long: return false;
    case ErrorKind::unknown_state: return starts_a_name(rest);
    case ErrorKind::missing_component:
      return std::ranges::search(text, std::string_view("/TS/"), {}, upper).empty();
    default: return !rest.contains('/');
  }
}

/// As nvarchar counts them, in UTF-16.
std::size_t stored_characters(std::string_view text) {
  const auto is_pair = [](char byte) { return (byte & 0xF8) == 0xF0; };
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character) +
                                  std::ranges::count_if(text, is_pair));
}

void warn_of_short_lsns(std::string_view text, std::vector<Remark>& warnings) {
  std::string_view tag;
  for (text = after_first_token(text); !text.empty(); text = after_first_token(text)) {
    const std::string_view token = first_token(text);
    if (same_word(token, "TS")) return;
    // "CE" is hex too, so the word after a tag is always a value, and only IR has a second one.
    const bool is_value = !tag.empty();
    const auto written = is_value ? read_lsn(token) : std::nullopt;
    if (written && written->digits < lsn_digits) {
      warnings.push_back(
          {"short-lsn",
           fmt::format("{} has {} of an LSN's 20 digits, and is read as the number {}. SQL Server "
                       "would pad it on the right instead. Check that no digit was lost.",
                       token, written->digits, hex(written->lsn))});
    }
    if (!is_value) {
      tag = token;
    } else if (!same_word(tag, "IR")) {
      tag = {};
    }
  }
}

std::string fault_text(std::string_view text, const cdcstate::ParseError& error) {
  const std::string token = excerpt(first_token(text.substr(std::min(error.offset, text.size()))));
  switch (error.kind) {
    case ErrorKind::too_long:
      return fmt::format("a state string holds at most {} bytes, and its ER text at most {}",
                         cdcstate::text_size_max, cdcstate::error_text_size_max);
    case ErrorKind::unknown_state: {
      std::string names;
      for (const auto state : written_names()) names += fmt::format(", {}", name(state));
      return fmt::format("{} is none of {}", token, names.substr(2));
    }
    case ErrorKind::bad_lsn: return token + " is not an LSN of 1 to 20 hex digits";
    case ErrorKind::bad_timestamp: return token + " is not a time such as 2026-03-01T08:00:00";
    case ErrorKind::unexpected_component:
      return token + " is unknown, repeated or out of order; the order is CS, CE, IR, TS, ER";
    default: return "TS, or a component that this state needs, is missing";
  }
}

}  // namespace

bool looks_like_state(std::string_view cell) {
  const std::string_view first = first_token(cell);
  if (first.size() < 2 || !std::ranges::all_of(first, is_letter)) return false;
  // A bare word must be in capitals, and "ERROR" is also a column's name and a log's level.
  if (first == cell)
    return (cell.starts_with("TF") || cell.starts_with("IL")) && starts_a_name(cell);
  const std::string_view second = first_token(after_first_token(cell));
  return std::ranges::any_of(written_names(),
                             [&](auto state) { return same_word(name(state), first); }) ||
         std::ranges::any_of(std::array{"CS", "CE", "IR", "TS"},
                             [&](std::string_view tag) { return same_word(second, tag); });
}

bool lacks_end(std::string_view text) {
  text = trimmed(text);
  return !text.empty() && !text.ends_with('/');
}

std::string cause_of(std::string_view text, const cdcstate::ParseError& error) {
  return (stops_early(text, error) ? "it looks cut off: " : "") + fault_text(text, error);
}

std::vector<Remark> spelling_warnings(std::string_view text) {
  std::vector<Remark> warnings;
  const auto parsed = cdcstate::parse(text);
  if (parsed) warn_of_short_lsns(trimmed(text), warnings);
  if (parsed ? lacks_end(text) : stops_early(text, parsed.error())) {
    warnings.push_back(
        {"cut-off",
         fmt::format("The string looks cut off{}. Check the width of the column or variable that "
                     "it came through.",
                     parsed ? ": it has no final \"/\", though its LSNs are whole" : "")});
  }
  if (const std::size_t size = stored_characters(trimmed(text)); size > column_characters) {
    warnings.push_back(
        {"too-wide", fmt::format("The string has {} characters, and the state column holds {}.",
                                 size, column_characters)});
  }
  return warnings;
}

std::string canonical(const cdcstate::State& state) {
  cdcstate::Buffer buffer;
  const auto text = cdcstate::format(state, buffer);
  assert_that(text.has_value(), "a state to write came from the parser or the machine");
  return std::string(*text);
}

}  // namespace lsncheck::diagnose
