#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace lsncheck {

using Json = nlohmann::ordered_json;

/// Indented, ASCII only and ending in a newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);

/// Throws a `Json::exception` for what is not JSON, and CannotJudge, naming `source`, for what is
/// nested more than 32 deep.
Json parse_json(std::string_view text, std::string_view source);

/// Null for an empty text.
Json text_or_null(std::string_view text);

/// Null for an absent value. `Result` only puts off the need for the library's full header.
template <typename Value, typename Result = Json>
Result or_null(const std::optional<Value>& value) {
  return value ? Result(*value) : Result();
}

}  // namespace lsncheck
