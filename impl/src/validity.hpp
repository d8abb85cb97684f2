// Which States have a string. Components are sets of bits so that a mix of states costs no branch.
#pragma once

#include "cdcstate/cdcstate.hpp"
#include "names.hpp"

namespace cdcstate::detail {

inline constexpr unsigned cs_bit = 1;
inline constexpr unsigned ce_bit = 2;
inline constexpr unsigned ir_bit = 4;

inline constexpr auto required_components = std::to_array<unsigned>({
    0,                         // INITIAL
    ir_bit,                    // ILSTART
    ir_bit,                    // ILEND
    cs_bit | ce_bit | ir_bit,  // ILUPDATE
    cs_bit,                    // TFEND
    cs_bit | ce_bit,           // TFSTART
    cs_bit | ce_bit,           // TFREDO
    0,                         // ERROR
    0,                         // no enumerator
});

constexpr bool has_required_components(const State& state) noexcept {
  const unsigned present = (state.cs.has_value() * cs_bit) | (state.ce.has_value() * ce_bit) |
                           (state.ir.has_value() * ir_bit);
  return (row(required_components, state.name) & ~present) == 0;
}

// Faults are ranked as the parser would meet them in the string.
constexpr std::expected<void, ErrorKind> validate(const State& state) noexcept {
  if (state.name == StateName::initial) {
    if (state.cs || state.ce || state.ir || state.er) {
      return std::unexpected(ErrorKind::unexpected_component);
    }
    return {};
  }
  if (state.name > StateName::error) return std::unexpected(ErrorKind::unknown_state);
  if (state.ts > ticks_max) return std::unexpected(ErrorKind::bad_timestamp);
  if (state.er && state.er->size() > error_text_size_max) {
    return std::unexpected(ErrorKind::too_long);
  }
  if (!has_required_components(state)) return std::unexpected(ErrorKind::missing_component);
  return {};
}

}  // namespace cdcstate::detail
