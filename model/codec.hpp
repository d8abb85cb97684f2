// The reference reader and writer of state strings.
#pragma once

#include <array>
#include <cstddef>
#include <expected>
#include <string>
#include <string_view>

#include "model/state.hpp"

namespace lsncheck::model {

inline constexpr std::array<std::string_view, 6> parse_error_kinds = {
    "too-long",      "unknown-state",        "bad-lsn",
    "bad-timestamp", "unexpected-component", "missing-component"};

struct ParseError {
  std::string_view kind;
  std::size_t offset;  ///< In bytes, into the input as it was given.
};

/// Reads any accepted spelling: `parse("tfend/cs/1f/ts/2026-03-01 08:00:00")->cs` ends in 0x1F.
std::expected<State, ParseError> parse(std::string_view input);

/// Writes the one canonical spelling: `format(State{})` is "", the INITIAL state.
std::string format(const State& state);

}  // namespace lsncheck::model
