#include "core/lsn.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdint>

namespace lsncheck {

std::string lsn_text(Lsn lsn) {
  return fmt::format("0x{:04X}{:016X}", static_cast<std::uint64_t>(lsn >> 64),
                     static_cast<std::uint64_t>(lsn));
}

std::optional<Lsn> parse_lsn(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
  if (text.empty() || text.size() > 20) return std::nullopt;
  Lsn lsn = 0;
  for (const char& digit : text) {
    unsigned value = 0;
    if (std::from_chars(&digit, &digit + 1, value, 16).ec != std::errc{}) return std::nullopt;
    lsn = lsn * 16 + value;
  }
  return lsn;
}

std::string span_text(const Span& span) { return lsn_text(span.from) + ".." + lsn_text(span.to); }

}  // namespace lsncheck
