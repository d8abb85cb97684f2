// Arbitrary bytes as one line of printable ASCII.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lsncheck {

/// Puts bytes in double quotes, with \", \\ and \xNN: `quote("a\n")` is `"a\x0A"`.
std::string quote(std::string_view bytes);

/// Takes a quoted string off the front of `text`, or nothing where it is malformed.
std::optional<std::string> take_quoted(std::string_view& text);

}  // namespace lsncheck
