// The harness's own writer of state strings, so that what the codecs must give is not decided by
// either of them.
#pragma once

#include <string>
#include <vector>

#include "controllers/subjects/codec.hpp"
#include "controllers/world/subject.hpp"

namespace lsncheck {

/// The canonical tokens, each of which is followed by a slash: {"TFEND", "CS", "0x…", "TS", "…"}.
std::vector<std::string> tokens_of(const Fields& fields);

std::string join_tokens(const std::vector<std::string>& tokens);

inline std::string spell(const Fields& fields) { return join_tokens(tokens_of(fields)); }

/// For messages: the state in quotes, or "bad-lsn at offset 9".
std::string reading_text(const Parsed& parsed);

/// For messages: the string, any refusal and range, and if asked the warnings and the rule.
std::string reply_text(const Reply& reply, bool whole);

}  // namespace lsncheck
