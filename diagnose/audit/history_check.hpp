// The check behind the history reader's fuzz target. It sees no clock and no globals.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lsncheck {

/// Reads any bytes as a history, audits them, and says which of these fails, if one does:
///
/// - an entry lies on a row of the file, and its range is not empty;
/// - a skip or a rewind has bounds, and a skip has SQL that holds them;
/// - a sampled audit finds no skip, and as many unreadable values as a full one;
/// - a state alone gets the verdict that it gets among the others;
/// - the text with a byte-order mark and CRLF gives the same entries;
/// - each state string's canonical form is explained as the same state.
///
/// A refusal that names its cause is no failure.
std::optional<std::string> check_history_bytes(std::string_view bytes);

}  // namespace lsncheck
