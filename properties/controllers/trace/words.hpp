// The words of one line of a trace. Private to the reader.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/lsn.hpp"
#include "core/registry.hpp"
#include "support/ascii.hpp"
#include "support/quoting.hpp"

namespace lsncheck {

struct BadLine : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::optional<std::int64_t> parse_number(std::string_view word, std::int64_t least,
                                                std::int64_t most) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  const bool whole = error == std::errc{} && end == word.data() + word.size();
  return whole && value >= least && value <= most ? std::optional(value) : std::nullopt;
}

/// Takes words off a line, from the left, up to a `#`. Letter case does not matter.
class Words {
 public:
  explicit Words(std::string_view line) : rest_(line) { skip_blanks(); }

  bool at_end() const { return rest_.empty() || rest_.starts_with('#'); }

  /// Takes `word` if it comes next.
  bool skip(std::string_view word) {
    if (!same_word(peek(), word)) return false;
    take();
    return true;
  }

  /// Takes `sign` if it comes next, with or without blanks after it.
  bool skip_sign(std::string_view sign) {
    if (!rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    skip_blanks();
    return true;
  }

  std::string_view peek() const {
    return rest_.substr(0, std::min(rest_.find_first_of(" \t#="), rest_.find("..")));
  }

  std::string_view take() {
    const std::string_view word = peek();
    skip_sign(word);
    return word;
  }

  /// Takes a word through `parse`, which returns an optional.
  template <typename Parse>
  auto take_as(std::string_view wanted, Parse parse) {
    const auto value = parse(peek());
    if (!value) refuse(wanted);
    take();
    return *value;
  }

  Lsn take_lsn() { return take_as("an LSN of 1 to 20 hex digits", parse_lsn); }

  std::int64_t take_number(std::int64_t least, std::int64_t most) {
    const auto parse = [&](std::string_view word) { return parse_number(word, least, most); };
    return take_as(fmt::format("a whole number from {} to {}", least, most), parse);
  }

  template <typename Enum>
  Enum take_name(std::string_view kind) {
    for (const Enum value : all_of<Enum>()) {
      if (skip(name_of(value))) return value;
    }
    refuse(fmt::format("{} ({})", kind, Set<Enum>::all().joined()));
  }

  std::string take_string() {
    std::optional<std::string> bytes = take_quoted(rest_);
    if (!bytes) refuse(R"(a string in straight double quotes, with only \", \\ and \xNN escapes)");
    skip_blanks();
    return *std::move(bytes);
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    const std::string found = at_end() ? "the end of the line" : quote(rest_.substr(0, 40));
    throw BadLine(fmt::format("expected {}, found {}", wanted, found));
  }

 private:
  void skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
  }

  std::string_view rest_;
};

}  // namespace lsncheck
