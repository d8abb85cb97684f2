#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace lsncheck {

using Json = nlohmann::ordered_json;

/// Indented, ASCII only and ending in a newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);

}  // namespace lsncheck
