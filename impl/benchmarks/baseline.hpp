// The codec as one would write it with the usual tools, to measure the library against. It has
// the library's contract, but that `er` must not point into the buffer, and shares no code with it.
#pragma once

#include "cdcstate/cdcstate.hpp"

namespace cdcstate::baseline {

// Splits with string_view and converts with from_chars and <chrono>.
std::expected<State, ParseError> parse(std::string_view text);

// Writes with fmt::format_to, from format strings compiled ahead of time.
std::expected<std::string_view, ErrorKind> format(const State& state, Buffer& buffer);

}  // namespace cdcstate::baseline
