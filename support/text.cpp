#include "support/text.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include "support/errors.hpp"

namespace lsncheck {
namespace {

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  if (bytes.empty()) return {};  // Its data may be null, which ICU refuses.
  const auto size = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const char* const source = bytes.data();
  std::int32_t mark = 0;
  const char* encoding = ucnv_detectUnicodeSignature(source, size, &mark, &status);
  // A byte becomes at most three. Pages that are not written cost no memory.
  const std::int32_t room = 3 * size + 1;
  std::string text;
  text.resize_and_overwrite(static_cast<std::size_t>(room), [&](char* target, std::size_t) {
    const std::int32_t written = ucnv_convert("UTF-8", encoding ? encoding : "UTF-8", target, room,
                                              source + mark, size - mark, &status);
    return U_FAILURE(status) ? 0 : written;
  });
  if (U_FAILURE(status))
    throw CannotJudge(fmt::format("cannot decode the text: {}", u_errorName(status)));
  return text;
}

std::string printable(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::string shown;
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t start = end;
    UChar32 character = 0;
    U8_NEXT(bytes, end, text.size(), character);  // NOLINT: the macro is ICU's
    const std::string_view piece = text.substr(start, end - start);
    if (character >= 0 && u_isprint(character) != 0) {
      shown += piece;
    } else {
      for (const char c : piece) shown += fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
    }
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    shown += printable(text.substr(0, end)) + "\n";
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

std::string shell_line(std::span<const std::string> words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

}  // namespace lsncheck
