// Checks and messages about how a state string is spelled.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cdcstate/cdcstate.hpp"

namespace lsncheck::diagnose {

/// A sentence for people, under a code for programs.
struct Remark {
  std::string_view code;
  std::string text;
};

/// Whether a cell starts as a state string does, even if it is damaged or cut off.
bool looks_like_state(std::string_view cell);

/// Whether the text lacks the "/" that ends every string a package writes.
bool lacks_end(std::string_view text);

/// Why a string does not parse, in plain words.
std::string cause_of(std::string_view text, const cdcstate::ParseError& error);

/// Warns of LSNs with too few digits, and of a string that looks cut off or is too long to store.
std::vector<Remark> spelling_warnings(std::string_view text);

/// The string as the machine writes it. `state` must have come from the parser or the machine.
std::string canonical(const cdcstate::State& state);

}  // namespace lsncheck::diagnose
