// The path that runs everywhere, and the only one that reads lenient input or names a fault.
#pragma once

#include "cdcstate/cdcstate.hpp"

namespace cdcstate::detail {

std::expected<State, ParseError> parse_portable(std::string_view text) noexcept;

// Writes the head of a valid state other than INITIAL: all that comes before ER. Returns its end.
char* write_head_portable(const State& state, char* out) noexcept;

}  // namespace cdcstate::detail
