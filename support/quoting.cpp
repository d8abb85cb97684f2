#include "support/quoting.hpp"

#include <fmt/core.h>

#include <charconv>

namespace lsncheck {

std::string quote(std::string_view bytes) {
  std::string text = "\"";
  for (const char c : bytes) {
    if (c == '"' || c == '\\') text += '\\';
    if (c >= ' ' && c <= '~') {
      text += c;
    } else {
      text += fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
    }
  }
  return text + '"';
}

std::optional<std::string> take_quoted(std::string_view& text) {
  if (!text.starts_with('"')) return std::nullopt;
  std::string bytes;
  for (std::string_view rest = text.substr(1); !rest.empty();) {
    if (rest.starts_with('"')) {
      text = rest.substr(1);
      return bytes;
    }
    if (!rest.starts_with('\\')) {
      bytes += rest.front();
      rest.remove_prefix(1);
    } else if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) {
      bytes += rest[1];
      rest.remove_prefix(2);
    } else {
      unsigned char byte = 0;
      if (!rest.starts_with("\\x") || rest.size() < 4) break;
      if (std::from_chars(rest.data() + 2, rest.data() + 4, byte, 16).ptr != rest.data() + 4) break;
      bytes += static_cast<char>(byte);
      rest.remove_prefix(4);
    }
  }
  return std::nullopt;
}

}  // namespace lsncheck
