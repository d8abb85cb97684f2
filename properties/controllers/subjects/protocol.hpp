// The messages of the controller protocol, one JSON object a line. docs/protocol.md is its manual.
#pragma once

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>
#include <variant>

#include "controllers/world/subject.hpp"

namespace lsncheck {

inline constexpr int protocol_version = 1;
inline constexpr std::size_t line_bytes_max = 1 << 20;
inline constexpr int nesting_max = 32;
inline constexpr std::size_t state_bytes_max = 1 << 16;

/// A decoded message, or what is wrong with the line.
template <typename Message>
using Decoded = std::expected<Message, std::string>;

struct Hello {};

/// A request that owns its string.
struct ReceivedRequest {
  Call call;
  std::optional<Range> range;

  Request view() const { return {call.operation, call.state, call.readings, call.lsn, range}; }
};

// No encoded message ends in a newline. Bytes that are not UTF-8 are sent as U+FFFD.
std::string encode_hello();
std::string encode_greeting(const Capabilities& capabilities);
std::string encode_request(const Request& request);
std::string encode_reply(const Reply& reply, Operation operation);
std::string encode_bad_request(std::string_view message);

Decoded<std::variant<Hello, ReceivedRequest>> decode_request(std::string_view line);
Decoded<Capabilities> decode_greeting(std::string_view line);
Decoded<Reply> decode_reply(std::string_view line, Operation operation);

/// Whether JSON can carry these bytes as they are.
bool is_sendable(const std::string& text);

}  // namespace lsncheck
