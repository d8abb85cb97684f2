#include "diagnose/import/lsn_text.hpp"

#include "diagnose/import/words.hpp"

namespace lsncheck::diagnose {

std::string hex(cdcstate::Lsn lsn) { return std::string(cdcstate::format_lsn(lsn).view()); }

std::string hex(const cdcstate::Range& range) { return hex(range.first) + ".." + hex(range.last); }

std::string colon(cdcstate::Lsn lsn) { return hex(lsn).substr(2).insert(16, ":").insert(8, ":"); }

std::optional<WrittenLsn> read_lsn(std::string_view text) {
  std::string digits(trimmed(text));
  const std::size_t prefix = starts_with_word(digits, "0x") ? 2 : 0;
  if (digits.size() == prefix + lsn_digits + 2 && digits[prefix + 8] == ':' &&
      digits[prefix + 17] == ':') {
    digits.erase(prefix + 17, 1).erase(prefix + 8, 1);
  }
  const auto lsn = cdcstate::parse_lsn(digits);
  if (!lsn) return std::nullopt;
  return WrittenLsn{*lsn, digits.size() - prefix};
}

bool looks_like_lsn(std::string_view cell) {
  const auto written = read_lsn(cell);
  return written && (written->digits == lsn_digits || starts_with_word(cell, "0x"));
}

}  // namespace lsncheck::diagnose
