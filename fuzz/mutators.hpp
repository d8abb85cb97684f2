// Changes to a fuzz input that know its structure. Most changes of a byte leave a state string
// unreadable, and most insertions shift every later event of a trace.
#pragma once

#include <string>

#include "controllers/generators/choices.hpp"

namespace lsncheck {

using Mutator = std::string (*)(Choices& choices, std::string input);

/// As many choices as any mutator takes.
inline constexpr std::size_t mutation_bytes = 192;

/// For `decode_codec`: changes a field of a readable state, damages a token, or starts afresh.
std::string mutate_string(Choices& choices, std::string input);
/// For `decode_step`: changes the string as above, or draws another call.
std::string mutate_step(Choices& choices, std::string input);
/// For `decode_world`: adds, drops, repeats or redraws whole events, or redraws the start.
std::string mutate_world(Choices& choices, std::string input);

}  // namespace lsncheck
